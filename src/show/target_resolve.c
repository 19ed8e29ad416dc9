/* Reads a typed target and value with the playlist's readers, and returns the first error. */
#include "show/target_resolve.h"

#include <string.h>

#include "base/nearest.h"
#include "base/utf8.h"
#include "config/value.h"
#include "show/values/target.h"

static bool find_movable(struct reader *reader, struct location location, const char *name,
	const struct system *playing, struct target_ref *target) {
	int index = playing ? system_find_param(playing, name) : -1;
	if (index >= 0) {
		*target = target_of_param(playing, index);
	} else if (!target_find(name, target)) {
		const char *advice = target_advice(reader, name);
		struct nearest nearest = {.typed = name};
		for (int i = 0; playing && i < playing->param_count && !strchr(name, '.'); i++) {
			nearest_offer(&nearest, playing->params[i].name);
		}
		if (nearest.name) {
			advice = target_param_advice(reader, playing, name, NULL);
		}
		report_error(&reader->report, location, "unknown parameter \"%s\"; %s", name, advice);
		return false;
	}
	if (target->param && !target_moves(target)) {
		report_error(&reader->report, location,
			"%s is fixed once a preset starts; set it in the playlist, and reload", name);
		return false;
	}
	return true;
}

bool target_resolve(const char *name, const char *text, const struct system *playing,
	struct target_ref *target, double *value, char *error, size_t size) {
	struct reader reader;
	reader_init(&reader, NULL, NULL);
	struct location nowhere = {"", 0};
	bool has_value =
		find_movable(&reader, nowhere, value_lower(&reader, name), playing, target) && text;
	if (has_value && !target->param) {
		report_error(&reader.report, nowhere,
			"%s is an action, which takes no value; use `throng ctl fire %s`", name, name);
	} else if (has_value) {
		value_number(&reader,
			reader_parse_value(&reader, nowhere, target->param->name, text, false), target->param,
			value);
	}
	bool resolved = reader.report.errors == 0;
	if (!resolved && size > 0) {
		snprintf(error, size, "%s", reader.report.messages[0].line + strlen(": "));
		utf8_make_printable(error); /* in case the end was cut within a character */
	}
	reader_finish(&reader);
	return resolved;
}
