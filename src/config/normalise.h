/*
 * Tokens -> the part of libconfig's syntax that all its versions read alike: lower-case names,
 * groups, lists, and strings. Numbers go through as strings too, because libconfig wraps large
 * ones, reads 010 differently from version to version, and refuses [0, 0.5].
 *
 * libconfig compares each name with all before it in its group, so `presets` and `palettes`, which
 * may be long, each hold groups that hold a part of their members.
 *
 * libconfig stops at the first mistake and says only "syntax error", so mistakes are named here,
 * and mended where that lets the rest of the file be checked.
 */
#pragma once

#include "config/lexer.h"

struct normalised {
	char *text; /* the caller frees it */
	struct location *locations; /* of each setting and list item, in the order written */
};

/* False if the structure is too broken to go on. True does not mean that nothing was reported. */
bool normalise(struct report *report, const struct token *tokens, struct normalised *result);
