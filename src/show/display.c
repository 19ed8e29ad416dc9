/* The `display` group. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drmMode.h>

#include "show/value.h"

#define MODE_SIDE_MAX 16384
#define REFRESH_MAX 1000
#define CONNECTOR_TYPES 64

static const char *const keys[] = {
	"card", "connector", "mode", "rotate", "rgb_range", "flash_limiter", NULL};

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

void read_display(struct reader *reader, const config_setting_t *setting) {
	if (!value_is_group(reader, setting, "display = { connector = \"HDMI-A-1\"; };")) {
		return;
	}
	value_check_keys(reader, setting, keys);
	struct display_config *display = &reader->show->display;
	display->card = read_name(reader, setting, "card", "\"/dev/dri/card1\"");
	char *connector = read_name(reader, setting, "connector", "\"HDMI-A-1\"");
	if (connector) {
		respell_connector(connector);
		display->connector = connector;
	}
	const char *mode = read_name(reader, setting, "mode", "\"1920x1080@60\"");
	if (mode && !show_parse_mode(mode, display)) {
		setting_error(reader, config_setting_get_member(setting, "mode"),
			"\"%s\" is not a mode; write \"1920x1080\" or \"1920x1080@60\"", mode);
	}
	double turns = 0, range = RGB_RANGE_AUTO, limited = 1;
	value_member(reader, setting, &rotate, &turns);
	value_member(reader, setting, &rgb_range, &range);
	value_member(reader, setting, &flash_limiter, &limited);
	display->rotate = 90 * (int)turns;
	display->rgb_range = (enum rgb_range)range;
	display->allow_flashes = limited == 0;
}
