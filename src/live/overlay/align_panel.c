/* Every screen shows its name. The chosen screen also shows its corner and the keys. */
#include "live/overlay/panels.h"

#include <math.h>

#include "live/overlay/widgets.h"

/* The two widths are in ems. */
#define PANEL_WIDTH 28.0
#define KEYS_WIDTH 8.5
#define NOTICE_LINES 2

static const char *const corner_labels[CORNER_COUNT] = {
	"Top left", "Top right", "Bottom right", "Bottom left"};

/* These follow align_hints, which has only the keys that also work in a terminal. */
static const struct align_hint more_hints[] = {
	{"Shift, Ctrl", "Hold for fine or coarse"},
	{"Any knob", "Turn to move; pressed, coarse"},
	{"Its button", "Next axis; hold 2 s to save"},
	{0},
};

static int count_hints(const struct align_hint *hints) {
	int count = 0;
	while (hints[count].keys) {
		count++;
	}
	return count;
}

static void write_hints(struct draw_list *list, struct box *line, const struct align_hint *hints) {
	for (; hints->keys; hints++) {
		struct box rest = *line;
		draw_list_text(list, box_cut(&rest, KEYS_WIDTH * em_size(list)),
			(struct pen){.colour = UI_BRIGHT}, hints->keys);
		draw_list_text(list, rest, (struct pen){.colour = UI_DIM}, hints->effect);
		line->y += line->height;
	}
}

static void write_line(
	struct draw_list *list, struct box *line, uint32_t colour, const char *text) {
	draw_list_text(list, *line, (struct pen){colour, ALIGN_CENTRE, FONT_BODY}, text);
	line->y += line->height;
}

static struct box centred_panel(struct draw_list *list, double lines) {
	double width = fmin(PANEL_WIDTH * em_size(list), list->width);
	return widget_panel(list,
		(struct box){round((list->width - width) / 2),
			round((list->height - panel_height(list, lines)) / 2), width, 0},
		lines);
}

static void describe_corner(
	const struct aligner *aligner, const struct screen_view *view, char *text, size_t size) {
	enum corner corner = aligner->pattern.corner;
	const double *at = aligner->keystones[view->screen].corners[corner];
	bool across = aligner->knob && aligner->axis == 0, down = aligner->knob && aligner->axis == 1;
	snprintf(text, size, "%s:  %s%.2f%s  %s%.2f%s  step %g px", corner_labels[corner],
		across ? "[x " : "x ", at[0] * view->width, across ? "]" : "", down ? "[y " : "y ",
		at[1] * view->height, down ? "]" : "", align_step_pixels[aligner->step]);
}

void align_panel_draw(struct draw_list *list, const struct state_feed *feed, int screen) {
	const struct aligner *aligner = align_mode_aligner(feed->align_mode);
	if (!aligner->help) {
		return;
	}
	const struct layout *layout = &player_wall(feed->player)->layout;
	const char *connector = display_screen(&feed->playlist->show->display, screen).connector;
	char title[128], text[128];
	snprintf(title, sizeof(title), "Screen %d of %d%s%s", screen + 1, layout->count,
		connector ? ", " : "", connector ? connector : "");
	if (screen != aligner->pattern.screen) {
		struct box line = centred_panel(list, 2);
		write_line(list, &line, UI_BRIGHT, title);
		snprintf(text, sizeof(text), "Screen %d is chosen; N is next", aligner->pattern.screen + 1);
		write_line(list, &line, UI_FAINT, text);
		return;
	}
	int hints = count_hints(align_hints) + count_hints(more_hints);
	bool help = panel_height(list, 2 + NOTICE_LINES + hints) <= list->height;
	struct box line = centred_panel(list, 2 + NOTICE_LINES + (help ? hints : 0));
	write_line(list, &line, UI_BRIGHT, title);
	describe_corner(aligner, &layout->views[screen], text, sizeof(text));
	write_line(list, &line, UI_ACCENT, text);
	const char *notice = align_mode_notice(feed->align_mode);
	if (draw_list_count_lines(list, line.width, NOTICE_LINES, notice) > 1) {
		draw_list_paragraph(list, line, NOTICE_LINES, UI_ALARM, notice);
	} else {
		draw_list_text(list, line, (struct pen){UI_BRIGHT, ALIGN_CENTRE, FONT_BODY}, notice);
	}
	line.y += NOTICE_LINES * line.height;
	if (help) {
		write_hints(list, &line, align_hints);
		write_hints(list, &line, more_hints);
	}
}
