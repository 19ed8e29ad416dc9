#include "config/document.h"

#include <stdlib.h>

#include "config/normalise.h"

struct document {
	struct document *next;
	config_t config;
	struct location start;
};

/* libconfig's own line numbers know nothing of includes, and run one token late in lists. */
static struct location *attach_locations(config_setting_t *parent, struct location *next) {
	for (unsigned i = 0; i < setting_count(parent); i++) {
		config_setting_t *child = config_setting_get_elem(parent, i);
		config_setting_set_hook(child, next);
		next = attach_locations(child, next + 1);
	}
	return next;
}

const config_setting_t *document_read(
	struct document **documents, struct report *report, const struct token *tokens) {
	struct normalised normalised;
	if (!tokens || !normalise(report, tokens, &normalised)) {
		return NULL;
	}
	struct document *document = arena_alloc(report->arena, 1, sizeof(*document));
	document->next = *documents;
	document->start = tokens->location;
	*documents = document;

	config_init(&document->config);
	bool parsed = config_read_string(&document->config, normalised.text);
	free(normalised.text);
	if (!parsed) {
		report_error(report, document->start, "libconfig cannot read this file: %s",
			config_error_text(&document->config));
		return NULL;
	}
	config_setting_t *root = config_root_setting(&document->config);
	config_setting_set_hook(root, &document->start);
	attach_locations(root, normalised.locations);
	return root;
}

void document_destroy_all(struct document *documents) {
	for (; documents; documents = documents->next) {
		config_destroy(&documents->config);
	}
}

struct location setting_location(const config_setting_t *setting) {
	return *(const struct location *)config_setting_get_hook(setting);
}
