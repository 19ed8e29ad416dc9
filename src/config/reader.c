/* Has libconfig parse normalised text, and gives each setting its file and line. */
#include "config/reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "config/normalise.h"
#include "config/tokenise.h"

struct tree {
	struct tree *next;
	config_t config;
	struct location start;
};

void reader_init(struct reader *reader, struct arena *arena, void *context) {
	struct arena *scratch = arena_create();
	*reader = (struct reader){
		.report.arena = scratch,
		.arena = arena ? arena : scratch,
		.scratch = scratch,
		.context = context,
	};
}

void reader_finish(struct reader *reader) {
	for (struct tree *tree = reader->trees; tree; tree = tree->next) {
		config_destroy(&tree->config);
	}
	arena_destroy(reader->scratch);
}

/* libconfig's own line numbers know nothing of includes, and run one token late in lists. */
static struct location *attach_locations(config_setting_t *parent, struct location *next) {
	for (unsigned i = 0; i < setting_count(parent); i++) {
		config_setting_t *child = config_setting_get_elem(parent, i);
		config_setting_set_hook(child, next);
		next = attach_locations(child, next + 1);
	}
	return next;
}

struct location setting_location(const config_setting_t *setting) {
	return *(const struct location *)config_setting_get_hook(setting);
}

const config_setting_t *reader_parse(struct reader *reader, const struct token *tokens) {
	struct normalised normalised;
	if (!tokens || !normalise(&reader->report, tokens, reader->large_groups, &normalised)) {
		return NULL;
	}
	struct tree *tree = arena_alloc(reader->scratch, 1, sizeof(*tree));
	tree->next = reader->trees;
	tree->start = tokens->location;
	reader->trees = tree;

	config_init(&tree->config);
	bool parsed = config_read_string(&tree->config, normalised.text);
	free(normalised.text);
	if (!parsed) {
		report_error(&reader->report, tree->start, "libconfig cannot read this file: %s",
			config_error_text(&tree->config));
		return NULL;
	}
	config_setting_t *root = config_root_setting(&tree->config);
	config_setting_set_hook(root, &tree->start);
	attach_locations(root, normalised.locations);
	return root;
}

const config_setting_t *reader_parse_file(struct reader *reader, const char *path) {
	return reader_parse(reader, tokenise_file(&reader->report, path, true, reader->large_groups));
}

const config_setting_t *reader_parse_embedded(struct reader *reader, const char *path) {
	struct location start = {path, 1};
	return reader_parse(
		reader, tokenise_text(&reader->report, start, embed_find(path), reader->large_groups));
}

const config_setting_t *reader_parse_value(struct reader *reader, struct location location,
	const char *key, const char *value, bool is_path) {
	struct token whole[] = {
		{.location = location, .kind = TOKEN_WORD, .text = key},
		{.location = location, .kind = '=', .text = "="},
		{.location = location, .kind = TOKEN_STRING, .text = value},
		{.location = location, .kind = TOKEN_END, .text = ""},
	};
	const struct token *tokens = whole;
	size_t errors = reader->report.errors;
	if (strspn(value, is_path ? "\"" : "\"([{") > 0) {
		const char *text = arena_printf(reader->scratch, "%s=%s", key, value);
		tokens = tokenise_text(&reader->report, location, text, reader->large_groups);
	}
	const config_setting_t *root = reader_parse(reader, tokens);
	if (!root || reader->report.errors > errors) {
		return NULL;
	}
	if (setting_count(root) > 1) {
		report_error(&reader->report, location, "this sets several things; use one --set for each");
	}
	return setting_member(root, key);
}
