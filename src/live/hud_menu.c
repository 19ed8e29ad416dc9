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

static void draw_rule(struct sheet *sheet, struct box *line) {
	struct box rule = {
		line->x, line->y + RULE * line->height / 2, line->width, ceil(hud_em(sheet) / 24)};
	sheet_box(sheet, rule, CURSOR, 0, 0);
	line->y += round(RULE * line->height);
}

static void draw_tabs(struct sheet *sheet, struct box line, const struct menu *menu) {
	for (enum menu_page page = 0; page < MENU_PAGE_COUNT; page++) {
		struct pen pen = {.colour = page == menu->page ? HUD_ACCENT : HUD_FAINT};
		hud_cut(&line, sheet_text(sheet, line, pen, menu_page_names[page]) + 0.9 * hud_em(sheet));
	}
}

static void draw_row(struct sheet *sheet, struct box line, const struct menu *menu, int row) {
	struct menu_item item = menu_item(menu, row);
	const struct param *param = item.target.param;
	double em = hud_em(sheet);
	bool chosen = row == menu_cursor(menu);
	if (chosen) {
		sheet_box(sheet,
			(struct box){line.x - 0.4 * em, line.y, line.width + 0.8 * em, line.height}, CURSOR,
			0.3 * em, 0);
	}
	uint32_t colour = item.fixed ? HUD_FAINT : chosen ? HUD_BRIGHT : HUD_DIM;
	struct pen right = {chosen && !item.fixed ? HUD_ACCENT : colour, .alignment = ALIGN_RIGHT};
	struct box value = hud_cut(&line, -7.6 * em);
	if (param) {
		char text[MENU_VALUE_MAX];
		sheet_text(sheet, value, right, menu_value_text(param, item.value, text));
	} else {
		enum lamp lamp =
			item.target.index == ACTION_TAP ? LAMP_OFF : control_lamp(menu->control, &item.target);
		const char *on = menu->page == MENU_PRESETS ? "playing" : "on";
		sheet_text(sheet, value, right, lamp == LAMP_ON ? on : lamp == LAMP_READY ? "cued" : "");
	}
	if (param && !item.fixed) {
		hud_gauge(sheet, hud_cut(&line, -5.5 * em), &item.target, item.value,
			chosen ? HUD_ACCENT : HUD_FAINT);
	}
	sheet_text(sheet, line, (struct pen){.colour = colour}, item.label);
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

void hud_draw_menu(struct sheet *sheet, const struct menu *menu) {
	double em = hud_em(sheet), margin = round(HUD_MARGIN * em);
	double room = sheet->height - 2 * margin - FOOT * em - hud_plate_height(sheet, OTHER_LINES);
	/* The same height on every page, so that turning them flashes nothing. */
	int rows = (int)clamp(room / hud_line(sheet), ROWS_MIN, ROWS_MAX);
	struct box area = {margin, margin, fmin(HUD_WIDTH * em, sheet->width - 2 * margin), 0};
	struct box line = hud_plate(sheet, area, rows + OTHER_LINES);
	draw_tabs(sheet, line, menu);
	line.y += line.height;
	draw_rule(sheet, &line);

	int count = menu_count(menu), cursor = menu_cursor(menu);
	int first = (int)fmax(0, fmin(cursor - (rows >> 1), count - rows));
	if (count > rows) {
		double span = rows * line.height, length = fmax(em, span * rows / count);
		struct box thumb = {line.x + line.width + 0.53 * em,
			line.y + (span - length) * first / (count - rows), ceil(0.14 * em), length};
		sheet_box(sheet, thumb, HUD_TRACK, em, 0);
	}
	for (int row = first; row < first + rows; row++) {
		if (row < count) {
			draw_row(sheet, line, menu, row);
		}
		line.y += line.height;
	}
	draw_rule(sheet, &line);

	struct menu_item item = menu_item(menu, cursor);
	sheet_paragraph(sheet, line, HELP_LINES, HUD_BRIGHT, item.help ? item.help : "");
	line.y += HELP_LINES * line.height;
	draw_rule(sheet, &line);
	sheet_text(sheet, line, (struct pen){.colour = HUD_FAINT}, keys_for(menu, &item));
	line.y += line.height;
	sheet_text(
		sheet, line, (struct pen){.colour = HUD_FAINT}, "PgUp PgDn · L learn · S save · Tab close");
}
