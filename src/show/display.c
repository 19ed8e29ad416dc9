/* The `display` group. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drmMode.h>

#include "show/printer.h"
#include "show/projection.h"

#define MODE_SIDE_MAX 16384
#define REFRESH_MAX 1000
#define CONNECTOR_TYPES 64

/* In `display`, these are what each of its screens starts from. */
#define SCREEN_KEYS "connector", "mode", "rotate", "rgb_range", "gap", "overlap", PROJECTION_KEYS

static const char *const keys[] = {
	"card", SCREEN_KEYS, "flash_limiter", "screens", "layout", "columns", NULL};
static const char *const screen_keys[] = {SCREEN_KEYS, NULL};

static const char *const arrangement_names[] = {
	[ARRANGE_ROW] = "row",
	[ARRANGE_COLUMN] = "column",
	[ARRANGE_GRID] = "grid",
	[ARRANGE_CLONE] = "clone",
	NULL,
};

static const struct param arrangement = {
	.name = "layout", .kind = PARAM_CHOICE, .choices = arrangement_names};
static const struct param columns = {
	.name = "columns", .kind = PARAM_INTEGER, .min = 1, .max = SCREENS_MAX};
static const struct param gap = {.name = "gap", .unit = "of a screen", .max = 2};
static const struct param overlap = {.name = "overlap", .unit = "of a screen", .max = 0.5};

static const struct param rotate = {
	.name = "rotate",
	.kind = PARAM_CHOICE,
	.choices = PARAM_CHOICES("0", "90", "180", "270"),
};

const char *const rgb_range_names[] = {
	[RGB_RANGE_AUTO] = "auto",
	[RGB_RANGE_FULL] = "full",
	[RGB_RANGE_LIMITED] = "limited",
	NULL,
};

static const struct param rgb_range = {
	.name = "rgb_range", .kind = PARAM_CHOICE, .choices = rgb_range_names};
static const struct param flash_limiter = {.name = "flash_limiter", .kind = PARAM_SWITCH};

static int parse_side(const char **text) {
	if (!isdigit((unsigned char)**text)) {
		return 0;
	}
	char *end;
	long side = strtol(*text, &end, 10);
	*text = end;
	return side <= MODE_SIDE_MAX ? (int)side : 0;
}

bool show_parse_mode(const char *text, struct display_config *display) {
	int width = parse_side(&text);
	if (width == 0 || tolower((unsigned char)*text++) != 'x') {
		return false;
	}
	int height = parse_side(&text);
	double refresh = 0;
	if (*text == '@' && isdigit((unsigned char)text[1])) {
		char *end;
		refresh = strtod(text + 1, &end);
		if (refresh < 1 || refresh > REFRESH_MAX) {
			return false;
		}
		text = strcasecmp(end, "Hz") == 0 ? "" : end;
	}
	if (height == 0 || *text) {
		return false;
	}
	display->width = width;
	display->height = height;
	display->refresh = refresh;
	return true;
}

/* Gives "hdmi-a-1" the kernel's spelling. */
static void respell_connector(char *name) {
	const char *dash = strrchr(name, '-');
	size_t length = dash ? (size_t)(dash - name) : 0;
	for (uint32_t type = 0; type < CONNECTOR_TYPES; type++) {
		const char *known = drmModeGetConnectorTypeName(type);
		if (known && strlen(known) == length && strncasecmp(known, name, length) == 0) {
			memcpy(name, known, length);
		}
	}
}

/* NULL if the member is absent or empty. */
static char *read_name(
	struct reader *reader, const config_setting_t *group, const char *key, const char *example) {
	const char *text = value_word(reader, config_setting_get_member(group, key), example);
	return text && *text ? arena_strdup(reader->show->arena, text) : NULL;
}

/* One number for both ways, or [across, down]. */
static void read_spacing(struct reader *reader, const config_setting_t *group,
	const struct param *param, double spacing[2]) {
	const config_setting_t *setting = config_setting_get_member(group, param->name);
	spacing[0] = spacing[1] = 0;
	if (!setting || config_setting_type(setting) != CONFIG_TYPE_LIST) {
		value_number(reader, setting, param, &spacing[0]);
		spacing[1] = spacing[0];
	} else if (setting_count(setting) == 2) {
		value_range(reader, setting, param, &spacing[0], &spacing[1]);
	} else {
		setting_error(reader, setting, "%s has %u values; write one number, or [across, down]",
			param->name, setting_count(setting));
	}
}

static void read_seam(
	struct reader *reader, const config_setting_t *group, struct screen_config *screen) {
	const config_setting_t *written = config_setting_get_member(group, overlap.name);
	if (!written && !config_setting_get_member(group, gap.name)) {
		return;
	}
	read_spacing(reader, group, &gap, screen->gap);
	read_spacing(reader, group, &overlap, screen->overlap);
	if (screen->gap[0] * screen->overlap[0] > 0 || screen->gap[1] * screen->overlap[1] > 0) {
		setting_error(reader, written,
			"screens cannot both overlap and have a gap; keep overlap for projectors, or gap "
			"for bezels");
	}
}

/* `screen`, as `group` changes it. */
static struct screen_config read_screen(
	struct reader *reader, const config_setting_t *group, struct screen_config screen) {
	char *connector = read_name(reader, group, "connector", "\"HDMI-A-1\"");
	if (connector) {
		respell_connector(connector);
		screen.connector = connector;
	}
	const char *mode = read_name(reader, group, "mode", "\"1920x1080@60\"");
	struct display_config parsed;
	if (mode && show_parse_mode(mode, &parsed)) {
		screen.width = parsed.width;
		screen.height = parsed.height;
		screen.refresh = parsed.refresh;
	} else if (mode) {
		setting_error(reader, config_setting_get_member(group, "mode"),
			"\"%s\" is not a mode; write \"1920x1080\" or \"1920x1080@60\"", mode);
	}
	double turns = screen.rotate / 90.0, range = screen.rgb_range;
	screen.rotate_given |= value_member(reader, group, &rotate, &turns);
	value_member(reader, group, &rgb_range, &range);
	screen.rotate = 90 * (int)turns;
	screen.rgb_range = (enum rgb_range)range;
	screen.projection = read_projection(reader, group, screen.projection);
	read_seam(reader, group, &screen);
	return screen;
}

static void check_connector(struct reader *reader, const config_setting_t *item,
	const struct screen_config *screens, int index) {
	const char *name = screens[index].connector;
	if (!name) {
		setting_error(reader, item,
			"this screen has no connector; write connector = \"HDMI-A-1\", or another from "
			"`throng list displays`");
	}
	for (int i = 0; name && i < index; i++) {
		if (screens[i].connector && strcasecmp(screens[i].connector, name) == 0) {
			setting_error(
				reader, item, "%s is screen %d already; give each its own connector", name, i + 1);
		}
	}
}

/* Returns how many there are. */
static int read_screens(struct reader *reader, const config_setting_t *list,
	struct screen_config common, struct screen_config screens[SCREENS_MAX]) {
	if (!value_is_list(reader, list,
			"screens = ( { connector = \"HDMI-A-1\"; }, { connector = \"HDMI-A-2\"; } );")) {
		return 0;
	}
	unsigned count = setting_count(list);
	if (count == 0 || count > SCREENS_MAX) {
		setting_error(reader, list, "there are %u screens; list from 1 to %d", count, SCREENS_MAX);
		return 0;
	}
	if (count > 1 && common.connector) {
		setting_error(reader, config_setting_get_member(config_setting_parent(list), "connector"),
			"connector cannot be the same for every screen; move it into one of the screens");
		common.connector = NULL;
	}
	for (unsigned i = 0; i < count; i++) {
		const config_setting_t *item = config_setting_get_elem(list, i);
		if (value_is_group(reader, item, "{ connector = \"HDMI-A-1\"; }")) {
			value_check_keys(reader, item, screen_keys);
			screens[i] = read_screen(reader, item, common);
			if (count > 1) {
				check_connector(reader, item, screens, (int)i);
			}
		}
	}
	return (int)count;
}

static void read_arrangement(struct reader *reader, const config_setting_t *group, int count) {
	struct display_config *display = &reader->show->display;
	double across = count % 2 == 0 ? fmax(2, count / 2.0) : count;
	bool counted = value_member(reader, group, &columns, &across);
	double kind = counted ? ARRANGE_GRID : ARRANGE_ROW;
	value_member(reader, group, &arrangement, &kind);
	const config_setting_t *written = config_setting_get_member(group, columns.name);
	if (counted && kind != ARRANGE_GRID) {
		setting_error(reader, written, "only a grid has columns; write layout = \"grid\"");
	} else if (counted && count > 1 && count % (int)across != 0) {
		setting_error(reader, written,
			"%d screens do not fill rows of %g; write a number that divides them", count, across);
	}
	if (count > 1) {
		display->arrangement = (enum arrangement)kind;
		display->columns = (int)across;
	}
}

void read_display(struct reader *reader, const config_setting_t *setting) {
	if (!value_is_group(reader, setting, "display = { connector = \"HDMI-A-1\"; };")) {
		return;
	}
	value_check_keys(reader, setting, keys);
	struct display_config *display = &reader->show->display;
	display->card = read_name(reader, setting, "card", "\"/dev/dri/card1\"");
	double limited = 1;
	value_member(reader, setting, &flash_limiter, &limited);
	display->allow_flashes = limited == 0;

	struct screen_config *screens = arena_alloc(reader->show->arena, SCREENS_MAX, sizeof(*screens));
	screens[0] = read_screen(reader, setting, (struct screen_config){0});
	int count =
		read_screens(reader, config_setting_get_member(setting, "screens"), screens[0], screens);
	read_arrangement(reader, setting, count);
	if (count > 1) {
		display->screens = screens;
		display->screen_count = count;
		return;
	}
	display->connector = screens->connector;
	display->width = screens->width;
	display->height = screens->height;
	display->refresh = screens->refresh;
	display->rotate = screens->rotate;
	display->rotate_given = screens->rotate_given;
	display->rgb_range = screens->rgb_range;
	display->projection = screens->projection;
}

static void print_screen(FILE *file, const char *indent, struct screen_config screen) {
	print_text_setting(file, indent, "connector", screen.connector);
	if (screen.width > 0) {
		fprintf(file, "%smode = \"%dx%d", indent, screen.width, screen.height);
		if (screen.refresh > 0) {
			fputc('@', file);
			print_number(file, screen.refresh);
		}
		fputs("\";\n", file);
	}
	if (screen.rotate_given) {
		fprintf(file, "%srotate = %d;\n", indent, screen.rotate);
	}
	print_text_setting(file, indent, "rgb_range", rgb_range_names[screen.rgb_range]);
	print_projection(file, indent, screen.projection);
}

static void print_screens(FILE *file, const struct display_config *display) {
	print_text_setting(file, "  ", arrangement.name, arrangement_names[display->arrangement]);
	if (display->arrangement == ARRANGE_GRID) {
		fprintf(file, "  columns = %d;\n", display->columns);
	}
	fputs("  screens = (\n", file);
	for (int i = 0; i < display->screen_count; i++) {
		const struct screen_config *screen = &display->screens[i];
		fputs("    {\n", file);
		print_screen(file, "      ", *screen);
		fputs("      gap = ", file);
		print_range(file, &gap, screen->gap[0], screen->gap[1]);
		fputs(";\n      overlap = ", file);
		print_range(file, &overlap, screen->overlap[0], screen->overlap[1]);
		fprintf(file, ";\n    }%s\n", i + 1 < display->screen_count ? "," : "");
	}
	fputs("  );\n", file);
}

void print_display(FILE *file, const struct display_config *display) {
	fputs("display = {\n", file);
	print_text_setting(file, "  ", "card", display->card);
	if (display->screen_count > 0) {
		print_screens(file, display);
	} else {
		print_screen(file, "  ", display_screen(display, 0));
	}
	fprintf(file, "  flash_limiter = %s;\n};\n", display->allow_flashes ? "false" : "true");
}
