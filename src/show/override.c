/* One value given on a command line. It goes through the same readers as a playlist's. */
#include <string.h>

#include "base/nearest.h"
#include "base/utf8.h"
#include "show/target.h"
#include "show/value.h"

/* A value in brackets or quotes is playlist syntax. Anything else, and any path, is taken whole. */
static const config_setting_t *read_value(
	struct reader *reader, struct location location, const struct param *param, const char *value) {
	struct token whole[] = {
		{.location = location, .kind = TOKEN_WORD, .text = param->name},
		{.location = location, .kind = '=', .text = "="},
		{.location = location, .kind = TOKEN_STRING, .text = value},
		{.location = location, .kind = TOKEN_END, .text = ""},
	};
	const struct token *tokens = whole;
	size_t errors = reader->report.errors;
	if (strspn(value, param->kind == PARAM_IMAGE ? "\"" : "\"([{") > 0) {
		tokens = lex_text(
			&reader->report, location, arena_printf(reader->scratch, "%s=%s", param->name, value));
	}
	const config_setting_t *root = document_read(&reader->documents, &reader->report, tokens);
	if (!root || reader->report.errors > errors) {
		return NULL;
	}
	if (setting_count(root) > 1) {
		report_error(&reader->report, location, "this sets several things; use one --set for each");
	}
	return config_setting_get_member(root, param->name);
}

static void report_unused(struct reader *reader, struct location location, const char *key) {
	struct target_ref target;
	const struct system *owner = target_find(key, &target) ? target.system : NULL;
	for (const struct system *const *system = systems; *system && !owner; system++) {
		owner = system_find_param(*system, key) >= 0 ? *system : NULL;
	}
	if (target_find(key, &target) && target.layer > 1) {
		report_error(&reader->report, location,
			"no preset that is played has this parameter in layer %d; leave out \"layer.%d.\"",
			target.layer, target.layer);
		return;
	}
	if (owner) {
		report_error(&reader->report, location,
			"\"%s\" belongs to %s, and no %s preset is played; choose one with --preset", key,
			owner->name, owner->name);
		return;
	}
	/* Where the first preset has a likely name, suggest it bare, as it was typed. */
	const char *advice = strchr(key, '.') || reader->show->all_preset_count != 1
		? target_advice(reader, key)
		: target_param_advice(reader, reader->show->all_presets[0]->system, key, NULL);
	report_error(&reader->report, location, "unknown parameter \"%s\"; %s", key, advice);
}

void read_override(struct reader *reader, const char *text) {
	struct location location = {arena_printf(reader->scratch, "--set %.200s", text), 0};
	const char *equals = strchr(text, '=');
	if (!equals || equals == text) {
		report_error(
			&reader->report, location, "this is not KEY=VALUE; write it as in --set speed=60");
		return;
	}
	char *key = value_lower(reader, text);
	key[strcspn(key, " =")] = '\0';
	const char *value = equals + 1 + strspn(equals + 1, " ");

	struct target_ref target;
	if (target_find(key, &target) && target.kind != TARGET_PARAM) {
		double *fader = written_fader(reader->show, &target);
		if (fader) {
			value_number(
				reader, read_value(reader, location, target.param, value), target.param, fader);
		} else {
			report_error(&reader->report, location,
				"%s is for live play; use `throng ctl` on a running player", key);
		}
		return;
	}
	int layer;
	target_split_layer(key, &layer);
	bool used = false;
	for (const struct system *const *system = systems; *system; system++) {
		int index = target_index_in(*system, key);
		const config_setting_t *setting = NULL;
		for (size_t i = 0; i < reader->show->all_preset_count && index >= 0 && layer <= 1; i++) {
			if (reader->show->all_presets[i]->system != *system) {
				continue;
			}
			used = true;
			if (!setting) {
				setting = read_value(reader, location, &(*system)->params[index], value);
			}
			if (setting) {
				read_param(reader, &reader->own, setting,
					(struct preset *)reader->show->all_presets[i], index);
			}
		}
	}
	/* With no presets, the error that lost them has been reported, and this one would mislead. */
	if (!used && reader->show->all_preset_count > 0) {
		report_unused(reader, location, key);
	}
}

static bool find_live(struct reader *reader, struct location location, const char *name,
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
	reader_init(&reader, NULL);
	struct location nowhere = {"", 0};
	bool valued = find_live(&reader, nowhere, value_lower(&reader, name), playing, target) && text;
	if (valued && !target->param) {
		report_error(&reader.report, nowhere,
			"%s is an action, which takes no value; use `throng ctl fire %s`", name, name);
	} else if (valued) {
		value_number(
			&reader, read_value(&reader, nowhere, target->param, text), target->param, value);
	}
	bool resolved = reader.report.errors == 0;
	if (!resolved && size > 0) {
		snprintf(error, size, "%s", reader.report.messages[0].line + strlen(": "));
		utf8_make_printable(error); /* in case the end was cut within a character */
	}
	reader_finish(&reader);
	return resolved;
}
