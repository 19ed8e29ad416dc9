/* Playlist text -> tokens that know their file and line, with every @include spliced in. */
#pragma once

#include "show/report.h"

/* Any other kind is one of the characters in "={}()[],;". A colon reads as '='. */
enum {
	TOKEN_END = 0,
	TOKEN_WORD = 'w', /* a name, a number, or other text without quotes */
	TOKEN_STRING = 's',
};

struct token {
	struct location location;
	const char *text; /* without quotes or escapes */
	char kind;
	bool joined; /* no space parts it from the token before */
};

/* Both return tokens that end with TOKEN_END, in the report's arena, or NULL after any error. */
const struct token *lex_file(struct report *report, const char *path, bool files_only);
/* `text` is UTF-8 and may not include files. If `start.line` is 0, lines are not counted. */
const struct token *lex_text(struct report *report, struct location start, const char *text);
