/* Draws the keyboard menu. */
#include "base/maths.h"
#include "live/hud_panels.h"

#define ROWS_MAX 13
#define ROWS_MIN 3
#define HELP_LINES 2
#define KEY_LINES 2
/* Between the tabs, the rows, the help and the keys, in lines. */
#define RULE 0.5
#define OTHER_LINES (1 + HELP_LINES + KEY_LINES + 3 * RULE)
/* Ems kept free for the decks and the flags. */
#define FOOT 8.0
#define CURSOR 0xffffff1cu

static void draw_rule(struct draw_list *list, struct box *line) {
	struct box rule = {
		line->x, line->y + RULE * line->height / 2, line->width, ceil(hud_em(list) / 24)};
	draw_list_box(list, rule, CURSOR, 0, 0);
	line->y += round(RULE * line->height);
}

static void draw_tabs(struct draw_list *list, struct box line, const struct menu *menu) {
	for (enum menu_page page = 0; page < MENU_PAGE_COUNT; page++) {
		struct pen pen = {.colour = page == menu->page ? HUD_ACCENT : HUD_FAINT};
		hud_cut(&line, draw_list_text(list, line, pen, menu_page_names[page]) + 0.9 * hud_em(list));
	}
}

static void draw_row(struct draw_list *list, struct box line, const struct menu *menu, int row) {
	struct menu_item item = menu_item(menu, row);
	const struct param *param = item.target.param;
	double em = hud_em(list);
	bool chosen = row == menu_cursor(menu);
	if (chosen) {
		draw_list_box(list,
			(struct box){line.x - 0.4 * em, line.y, line.width + 0.8 * em, line.height}, CURSOR,
			0.3 * em, 0);
	}
	uint32_t colour = item.fixed ? HUD_FAINT : chosen ? HUD_BRIGHT : HUD_DIM;
	struct pen right = {chosen && !item.fixed ? HUD_ACCENT : colour, .alignment = ALIGN_RIGHT};
	struct box value = hud_cut(&line, -7.6 * em);
	if (param) {
		char text[MENU_VALUE_MAX];
		draw_list_text(list, value, right, menu_value_text(param, item.value, text));
	} else {
		enum led led =
			item.target.index == ACTION_TAP ? LED_OFF : control_led(menu->control, &item.target);
		const char *on = menu->page == MENU_PRESETS ? "playing" : "on";
		draw_list_text(list, value, right, led == LED_ON ? on : led == LED_READY ? "cued" : "");
	}
	if (param && !item.fixed) {
		hud_gauge(list, hud_cut(&line, -5.5 * em), &item.target, item.value,
			chosen ? HUD_ACCENT : HUD_FAINT);
	}
	draw_list_text(list, line, (struct pen){.colour = colour}, item.label);
}

static const char *keys_for(const struct menu *menu, const struct menu_item *item) {
	if (menu->learner.is_learning(menu->learner.data)) {
		return "Esc stops learning";
	}
	return item->fixed               ? "Fixed: set it in the playlist"
		: item->target.param         ? "← → · Shift fine · Ctrl coarse · Del restore"
		: menu->page == MENU_PRESETS ? "Enter play · → cue"
									 : "Enter do it";
}

void hud_draw_menu(struct draw_list *list, const struct menu *menu) {
	double em = hud_em(list), margin = round(HUD_MARGIN * em);
	double room = list->height - 2 * margin - FOOT * em - hud_plate_height(list, OTHER_LINES);
	/* The same height on every page, so that turning them flashes nothing. */
	int rows = (int)clamp(room / hud_line(list), ROWS_MIN, ROWS_MAX);
	struct box area = {margin, margin, fmin(HUD_WIDTH * em, list->width - 2 * margin), 0};
	struct box line = hud_plate(list, area, rows + OTHER_LINES);
	draw_tabs(list, line, menu);
	line.y += line.height;
	draw_rule(list, &line);

	int count = menu_count(menu), cursor = menu_cursor(menu);
	int first = (int)fmax(0, fmin(cursor - (rows >> 1), count - rows));
	if (count > rows) {
		double span = rows * line.height, length = fmax(em, span * rows / count);
		struct box thumb = {line.x + line.width + 0.53 * em,
			line.y + (span - length) * first / (count - rows), ceil(0.14 * em), length};
		draw_list_box(list, thumb, HUD_TRACK, em, 0);
	}
	for (int row = first; row < first + rows; row++) {
		if (row < count) {
			draw_row(list, line, menu, row);
		}
		line.y += line.height;
	}
	draw_rule(list, &line);

	struct menu_item item = menu_item(menu, cursor);
	draw_list_paragraph(list, line, HELP_LINES, HUD_BRIGHT, item.help ? item.help : "");
	line.y += HELP_LINES * line.height;
	draw_rule(list, &line);
	draw_list_text(list, line, (struct pen){.colour = HUD_FAINT}, keys_for(menu, &item));
	line.y += line.height;
	draw_list_text(
		list, line, (struct pen){.colour = HUD_FAINT}, "PgUp PgDn · L learn · S save · Tab close");
}
