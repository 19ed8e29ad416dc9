/* Parses WIDTHxHEIGHT, with an optional @RATE. */
#include "show/values/mode.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#define MODE_SIDE_MAX 16384
#define REFRESH_MAX 1000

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
