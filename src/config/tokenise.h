/* Turns a file or a text into tokens, by whichever of the lexer's two readings suits it better. */
#pragma once

#include "config/token.h"

/*
 * Both functions return tokens that end with TOKEN_END, in the report's arena, or NULL after a
 * fatal error. See config/normalise.h for `large_groups`.
 */
const struct token *tokenise_file(
	struct report *report, const char *path, bool files_only, const char *const *large_groups);
/* `text` is UTF-8 and may not include files. If `start.line` is 0, lines are not counted. */
const struct token *tokenise_text(struct report *report, struct location start, const char *text,
	const char *const *large_groups);
