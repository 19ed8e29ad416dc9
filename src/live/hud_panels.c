/* The overlay's panels. They stack up from the lower corners, and leave the middle to the art. */
#include "live/hud_panels.h"

#include <string.h>

#include "base/clock.h"
#include "base/maths.h"
#include "live/controllers.h"
#include "live/state.h"

#define NOTICE_SECONDS 2.5
#define NEWS_SECONDS 5.0
#define FADE_SECONDS 0.5
#define MESSAGE_LINES 3
#define BEATS_SHOWN_MAX 8

double hud_em(const struct draw_list *list) {
	return list->font->sizes[FONT_BODY];
}

double hud_line(const struct draw_list *list) {
	return round(HUD_LINE * hud_em(list));
}

double hud_plate_height(const struct draw_list *list, double lines) {
	return round(lines * hud_line(list) + 2 * HUD_PAD_Y * hud_em(list));
}

struct box hud_plate(struct draw_list *list, struct box area, double lines) {
	double em = hud_em(list);
	area.height = hud_plate_height(list, lines);
	draw_list_box(list, area, HUD_PLATE, 0.5 * em, ceil(em / 24));
	return (struct box){area.x + HUD_PAD_X * em, round(area.y + HUD_PAD_Y * em),
		area.width - 2 * HUD_PAD_X * em, hud_line(list)};
}

struct box hud_cut(struct box *box, double width) {
	struct box part = {
		width < 0 ? box->x + box->width + width : box->x, box->y, fabs(width), box->height};
	box->x += fmax(width, 0);
	box->width -= fabs(width);
	return part;
}

/* A rounded mark, midway up the box. */
static void mark(struct draw_list *list, struct box box, double height, uint32_t colour) {
	height = fmax(2, 2 * round(height * hud_em(list) / 2));
	draw_list_box(list,
		(struct box){box.x, round(box.y + box.height / 2) - height / 2, box.width, height}, colour,
		height, 0);
}

void hud_gauge(struct draw_list *list, struct box box, const struct target_ref *target,
	double value, uint32_t colour) {
	const struct param *param = target->param;
	double top = param_max(param), thumb = fmax(2, round(0.2 * hud_em(list)));
	double at = param_position(param, param->min, top, value) * (box.width - thumb);
	/* A macro rests in the middle, and a signed value at 0. */
	double rest = target->kind == TARGET_MACRO ? MACRO_CENTRE : 0;
	double from = param_position(param, param->min, top, rest) * (box.width - thumb);
	mark(list, box, 0.18, HUD_TRACK);
	if (target->kind != TARGET_MASTER || target->index != MASTER_CROSSFADE) {
		mark(list, (struct box){box.x + fmin(from, at), box.y, fabs(at - from) + thumb, box.height},
			0.18, colour);
	}
	mark(list, (struct box){box.x + at, box.y, thumb, box.height}, 0.7, colour);
}

/* `stack` is a column whose y is the foot of the next panel. */
static struct box push_plate(struct draw_list *list, struct box *stack, double lines) {
	stack->y -= hud_plate_height(list, lines);
	struct box line = hud_plate(list, *stack, lines);
	stack->y -= round(HUD_GAP * hud_em(list));
	return line;
}

static void draw_decks(struct draw_list *list, struct box line, const struct sequencer_view *view) {
	double em = hud_em(list), side = (line.width - 6 * em) / 2;
	for (int deck = 0; deck < 2; deck++) {
		bool current = deck == view->on_deck_b;
		double way = deck == 0 ? 1 : -1;
		enum text_alignment alignment = deck == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
		struct box box = hud_cut(&line, way * side);
		draw_list_text(list, hud_cut(&box, way * 1.2 * em),
			(struct pen){current ? HUD_ACCENT : HUD_FAINT, .alignment = alignment},
			deck == 0 ? "A" : "B");
		hud_cut(&box, -way * 0.5 * em);
		draw_list_text(list, box,
			(struct pen){current || view->fading ? HUD_BRIGHT : HUD_DIM, .alignment = alignment},
			(current ? view->current : view->incoming).entry->preset->name);
	}
	struct target_ref fader = target_of_master(MASTER_CROSSFADE);
	double faded = view->on_deck_b ? 1 - view->progress : view->progress;
	hud_gauge(list, line, &fader, view->manual ? view->fader : faded, HUD_ACCENT);
}

static void draw_tempo(
	struct draw_list *list, struct box *line, const struct modulation *modulation) {
	struct beat beat = modulation_beat(modulation);
	double dot = 2 * round(0.22 * hud_em(list));
	for (int i = 0; i < beat.beats_a_bar && i < BEATS_SHOWN_MAX; i++) {
		struct box box = hud_cut(line, dot);
		bool lit = i == beat.beat % BEATS_SHOWN_MAX;
		mark(list, box, dot / hud_em(list),
			!lit                 ? HUD_TRACK
				: beat.beat == 0 ? HUD_ACCENT
								 : HUD_BRIGHT);
		hud_cut(line, round(0.6 * dot));
	}
	char text[48];
	snprintf(
		text, sizeof(text), " %.0f bpm%s", beat.bpm, strcmp(beat.source, "midi") ? "" : " MIDI");
	hud_cut(line, draw_list_text(list, *line, (struct pen){.colour = HUD_DIM}, text));
}

static void draw_meters(struct draw_list *list, struct box *line, struct heard heard) {
	double em = hud_em(list), width = round(0.25 * em), height = round(0.9 * em);
	hud_cut(line, heard.listening ? 0.6 * em : 0);
	for (int band = 0; band < LOUDNESS_COUNT && heard.listening; band++) {
		struct box box = hud_cut(line, width + round(0.12 * em));
		double foot = round(box.y + (box.height + height) / 2);
		double level = round(height * heard.loudness[band]);
		draw_list_box(list, (struct box){box.x, foot - height, width, height}, HUD_TRACK, 0, 0);
		draw_list_box(list, (struct box){box.x, foot - level, width, level},
			band == LOUDNESS_LEVEL ? HUD_BRIGHT : HUD_ACCENT, 0, 0);
	}
}

static void draw_load(struct draw_list *list, struct box line, struct live *live) {
	double agents = player_load(live->player).agents;
	int power = agents >= 999500 ? 2 : agents >= 10000;
	char text[64];
	snprintf(text, sizeof(text), "%.*g%s agents · %.0f fps", power ? 3 : 4,
		agents / pow(1000, power), (const char *const[]){"", "k", "M"}[power], live->frames.rate);
	draw_list_text(list, line, (struct pen){HUD_DIM, .alignment = ALIGN_RIGHT}, text);
}

static void draw_flag(
	struct draw_list *list, struct box *stack, struct box *row, const char *name) {
	double em = hud_em(list);
	struct box box = hud_cut(row, draw_list_measure(list, FONT_BODY, name) + 2 * HUD_PAD_X * em);
	draw_list_box(list, box, HUD_PLATE, 0.5 * em, ceil(em / 24));
	draw_list_text(list, box, (struct pen){HUD_ACCENT, .alignment = ALIGN_CENTRE}, name);
	hud_cut(row, HUD_GAP * em);
	stack->y = row->y - round(HUD_GAP * em);
}

static void draw_flags(struct draw_list *list, struct box *stack, struct player *player) {
	static const enum action flags[] = {ACTION_HOLD, ACTION_FREEZE, ACTION_BLACKOUT};
	double height = round(1.7 * hud_em(list));
	struct box row = {stack->x, stack->y - height, stack->width, height};
	for (size_t i = 0; i < COUNT_OF(flags); i++) {
		struct target_ref action = target_of_action(flags[i]);
		if (control_led(player_control(player), &action) == LED_ON) {
			draw_flag(list, stack, &row, action_specs[flags[i]].name);
		}
	}
	if (player_is_limiting(player)) {
		draw_flag(list, stack, &row, "flash limiter");
	}
}

/* 1 until shortly before `lifetime`, and then down to 0. */
static double freshness(int64_t age, double lifetime) {
	return ease((lifetime - ns_to_seconds(age)) / FADE_SECONDS);
}

static void draw_notice(struct draw_list *list, struct box *stack, const struct control *control) {
	const struct notice *notice = control_notice(control);
	const struct target_ref *target = &notice->target;
	char name[TARGET_NAME_MAX], text[MENU_VALUE_MAX];
	double value, em = hud_em(list);
	target_name(target, name);
	if (!control_read(control, target, &value)) {
		struct box line = push_plate(list, stack, 1);
		hud_cut(&line, draw_list_text(list, line, (struct pen){.colour = HUD_BRIGHT}, name) + em);
		draw_list_text(list, line, (struct pen){HUD_DIM, .alignment = ALIGN_RIGHT},
			target->param                            ? "not playing"
				: target->index < PLAIN_ACTION_COUNT ? action_specs[target->index].help
													 : "");
		return;
	}
	struct box line = push_plate(list, stack, 2);
	struct box bar = {line.x, line.y + 1.2 * line.height, line.width, 0.8 * line.height};
	line.height *= 1.2;
	struct pen large = {notice->pickup ? HUD_DIM : HUD_BRIGHT, ALIGN_RIGHT, FONT_LARGE};
	hud_cut(&line,
		-draw_list_text(list, line, large, menu_value_text(target->param, value, text)) - em);
	line.y += 0.2 * em;
	draw_list_text(list, line, (struct pen){.colour = HUD_BRIGHT}, name);
	if (notice->pickup) {
		const char *hint = notice->pickup > 0 ? "turn up →" : "← turn down";
		double width = draw_list_measure(list, FONT_BODY, hint) + 0.7 * em;
		draw_list_text(list, hud_cut(&bar, notice->pickup * width),
			(struct pen){HUD_ACCENT, .alignment = notice->pickup > 0 ? ALIGN_LEFT : ALIGN_RIGHT},
			hint);
	}
	hud_gauge(list, bar, target, value, notice->pickup ? HUD_DIM : HUD_ACCENT);
}

static void draw_message(
	struct draw_list *list, struct box *stack, uint32_t colour, const char *text) {
	double width = stack->width - 2 * HUD_PAD_X * hud_em(list);
	int lines = draw_list_count_lines(list, width, MESSAGE_LINES, text);
	draw_list_paragraph(list, push_plate(list, stack, lines), lines, colour, text);
}

/* Without its folders, which would leave no room for what is wrong. */
static const char *short_error(const char *error) {
	const char *slash = memrchr(error, '/', strcspn(error, ":"));
	return slash ? slash + 1 : error;
}

static void draw_messages(struct draw_list *list, struct box *stack, struct live *live) {
	const struct target_ref *learning = controllers_learning(live);
	if (learning) {
		char name[TARGET_NAME_MAX], text[TARGET_NAME_MAX + 64];
		snprintf(text, sizeof(text), "Move a control for %s", target_name(learning, name));
		draw_message(list, stack, HUD_ACCENT, text);
	}
	list->opacity *= live->news[0] ? freshness(clock_now() - live->news_time, NEWS_SECONDS) : 0;
	if (list->opacity > 0) {
		draw_message(list, stack, HUD_BRIGHT, live->news);
	}
}

void hud_draw_panels(struct draw_list *list, struct live *live, const struct menu *menu) {
	const struct control *control = player_control(live->player);
	struct sequencer_view view = sequencer_view(player_sequencer(live->player));
	double em = hud_em(list), margin = round(HUD_MARGIN * em), opacity = list->opacity;
	double width = fmin(HUD_WIDTH * em, list->width - 2 * margin);
	struct box left = {margin, list->height - margin, width, 0};
	struct box right = {list->width - margin - width, left.y, width, 0};
	struct box *rest = right.x >= left.x + width + HUD_GAP * em ? &right : &left;

	struct box line = push_plate(list, &left, 2);
	draw_decks(list, line, &view);
	line.y += line.height;
	draw_tempo(list, &line, control_modulation(control));
	draw_meters(list, &line, modulation_heard(control_modulation(control)));
	draw_load(list, line, live);
	draw_flags(list, &left, live->player);
	if (live->playlist_error[0]) {
		draw_message(list, rest, HUD_ALARM, short_error(live->playlist_error));
	}
	const struct notice *notice = control_notice(control);
	struct menu_item chosen =
		menu->open ? menu_item(menu, menu_cursor(menu)) : (struct menu_item){0};
	list->opacity = opacity * freshness(notice->age, NOTICE_SECONDS);
	if (list->opacity > 0 && !(menu->open && target_equal(&notice->target, &chosen.target))) {
		draw_notice(list, rest, control);
	}
	list->opacity = opacity;
	draw_messages(list, rest, live);
	list->opacity = opacity;
}
