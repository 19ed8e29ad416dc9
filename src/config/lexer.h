/* Playlist text -> tokens that know their file and line, with every @include spliced in. */
#pragma once

#include <ctype.h>

#include "config/report.h"

/* Any other kind is one of the characters in "={}()[],;". A colon reads as '='. */
enum {
	TOKEN_END = 0,
	TOKEN_WORD = 'w', /* a name, a number, or other text without quotes */
	TOKEN_STRING = 's',
};

struct token {
	struct location location;
	const char *text; /* without quotes or escapes */
	int indent; /* of its line, in columns */
	char kind;
	bool joined; /* no space parts it from the token before */
	size_t offset; /* of a sign: where it stands in the text of its file */
};

static inline bool token_opens(const struct token *token) {
	return token->kind == '{' || token->kind == '(' || token->kind == '[';
}

static inline bool token_closes(const struct token *token) {
	return token->kind == '}' || token->kind == ')' || token->kind == ']';
}

static inline bool tokens_share_line(const struct token *a, const struct token *b) {
	return a->location.line == b->location.line && a->location.file == b->location.file;
}

static inline bool is_name_character(char character) {
	return isalnum((unsigned char)character) || character == '_' || character == '-' ||
		character == '*';
}

/* The length of the integer in 0b, 0o, 0q or 0x notation with which `text` starts, or 0. */
size_t lex_based_integer(const char *text, double *value);

/*
 * Both return tokens that end with TOKEN_END, in the report's arena. They read on past an error
 * where they can, and return NULL where they cannot.
 */
const struct token *lex_file(struct report *report, const char *path, bool files_only);
/* `text` is UTF-8 and may not include files. If `start.line` is 0, lines are not counted. */
const struct token *lex_text(struct report *report, struct location start, const char *text);
