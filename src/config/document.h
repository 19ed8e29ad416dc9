/* libconfig's tree of one playlist. Every value in it is a group, a list or a string. */
#pragma once

#include <libconfig.h>

#include "config/lexer.h"

/* Every tree read so far. Start from NULL. */
struct document;

/*
 * Adds the tree of `tokens` to `documents` and returns its root. Returns NULL if `tokens` is NULL
 * or the syntax is beyond repair, either of which has been reported.
 */
const config_setting_t *document_read(
	struct document **documents, struct report *report, const struct token *tokens);

void document_destroy_all(struct document *documents);

struct location setting_location(const config_setting_t *setting);

static inline unsigned setting_count(const config_setting_t *setting) {
	return (unsigned)config_setting_length(setting);
}
