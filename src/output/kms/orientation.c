#include "output/kms/orientation.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

/* Twice what x86 and arm64 kernels take. */
#define COMMAND_LINE_MAX 4096

static const char *after_prefix(const char *text, const char *prefix) {
	return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* The last `video=` that names the connector counts, or else the last that names none. */
static const char *find_video_option(char *line, const char *connector) {
	const char *own = NULL, *common = NULL;
	for (const char *word; (word = strsep(&line, " \t\n")) && strcmp(word, "--") != 0;) {
		const char *value = after_prefix(word + strspn(word, "\""), "video=");
		if (!value) {
			continue;
		}
		value += strspn(value, "\"");
		const char *rest = after_prefix(value, connector);
		if (rest && *rest == ':') {
			own = rest + 1;
		} else if (*value && !strchr(value, ':')) {
			common = value;
		}
	}
	return own ? own : common;
}

/* The kernel takes a rotation only after a mode, which is a size or a television standard. */
static bool starts_with_mode(const char *option) {
	return isdigit((unsigned char)*option) || after_prefix(option, "NTSC") ||
		after_prefix(option, "PAL");
}

int orientation_from_command_line(const char *line, const char *connector) {
	char words[COMMAND_LINE_MAX];
	snprintf(words, sizeof(words), "%s", line);
	const char *option = find_video_option(words, connector);
	const char *rotate = option && starts_with_mode(option) ? strstr(option, ",rotate=") : NULL;
	long degrees = rotate ? strtol(rotate + strlen(",rotate="), NULL, 10) : 0;
	/* The kernel counts anticlockwise. */
	return degrees == 90 || degrees == 180 || degrees == 270 ? 360 - (int)degrees : 0;
}

static int panel_orientation(const struct card *card, uint32_t connector) {
	static const char property[] = "panel orientation";
	static const struct {
		const char *name;
		int orientation;
	} entries[] = {{"Right Side Up", 90}, {"Upside Down", 180}, {"Left Side Up", 270}};
	struct property current = card_property(card, connector, property);
	for (size_t i = 0; current.id && i < COUNT_OF(entries); i++) {
		struct property entry = card_enum_entry(card, connector, property, entries[i].name);
		if (entry.id && entry.value == current.value) {
			return entries[i].orientation;
		}
	}
	return 0;
}

int orientation_find(const struct card *card, const struct port *port) {
	char line[COMMAND_LINE_MAX] = "";
	FILE *file = fopen("/proc/cmdline", "re");
	if (file) {
		line[fread(line, 1, sizeof(line) - 1, file)] = '\0';
		fclose(file);
	}
	int panel = panel_orientation(card, port->connector->connector_id);
	return (panel + orientation_from_command_line(line, port->name)) % 360;
}
