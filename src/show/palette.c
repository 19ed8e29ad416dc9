/* A palette: a name, a list of colours, or colours parted by commas as --set gives them. */
#include <stdlib.h>
#include <string.h>

#include "show/value.h"

#define EXAMPLE "[\"#000010\", \"#ffd080\"]"
#define STOPS_MIN 2

static bool read_colour(
	struct reader *reader, const config_setting_t *setting, const char *text, uint32_t *colour) {
	const char *digits = text + (text[0] == '#');
	if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
		setting_error(
			reader, setting, "\"%s\" is not a colour; write \"#rrggbb\", as in \"#ffd080\"", text);
		return false;
	}
	*colour = (uint32_t)strtoul(digits, NULL, 16);
	return true;
}

static size_t count_parts(const char *text) {
	size_t count = 1;
	for (; *text; text++) {
		count += *text == ',';
	}
	return count;
}

/* NULL, with no complaint, for a list. */
static const char *word_in(struct reader *reader, const config_setting_t *setting) {
	return config_setting_get_string(setting) ? value_word(reader, setting, EXAMPLE) : NULL;
}

bool read_stops(struct reader *reader, const config_setting_t *setting, struct palette *palette) {
	const char *joined = word_in(reader, setting);
	if (!joined && !value_is_list(reader, setting, EXAMPLE)) {
		return false;
	}
	size_t count = joined ? count_parts(joined) : setting_count(setting);
	if (count < STOPS_MIN || count > LIMIT_STOPS) {
		setting_error(reader, setting, "a palette has %d to %d colours, not %zu; write " EXAMPLE,
			STOPS_MIN, LIMIT_STOPS, count);
		return false;
	}

	uint32_t *stops = arena_alloc(reader->show->arena, count, sizeof(*stops));
	char *rest = joined ? arena_strdup(reader->scratch, joined) : NULL;
	bool valid = true;
	for (unsigned i = 0; i < count; i++) {
		const config_setting_t *item = joined ? setting : config_setting_get_elem(setting, i);
		const char *text = joined ? strsep(&rest, ",") : value_word(reader, item, EXAMPLE);
		valid = text && read_colour(reader, item, text + strspn(text, " "), &stops[i]) && valid;
	}
	if (valid) {
		*palette = (struct palette){stops, count};
	}
	return valid;
}

void read_palette(struct reader *reader, const struct library *library,
	const config_setting_t *setting, struct palette *palette) {
	const char *name = word_in(reader, setting);
	if (name && !strpbrk(name, "#,")) {
		library_palette(reader, library, name, setting_location(setting), palette);
	} else {
		read_stops(reader, setting, palette);
	}
}
