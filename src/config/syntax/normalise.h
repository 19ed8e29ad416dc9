/*
 * Rewrites tokens in the part of libconfig's syntax that all its versions read alike: lower-case
 * names, groups, lists and strings. Numbers become strings too, because libconfig wraps large ones,
 * reads 010 differently from version to version, and refuses [0, 0.5].
 *
 * libconfig stops at the first mistake and says only "syntax error", so mistakes are named here,
 * and repaired where that lets the rest of the file be checked.
 */
#pragma once

#include "config/syntax/token.h"

struct normalised {
	char *text; /* the caller frees it */
	struct location *locations; /* of each setting and list item, in the order written */
};

/*
 * Returns false if the structure is too broken to go on. Errors may have been reported either way.
 *
 * `large_groups` is NULL, or a list that ends with NULL. It names the top-level groups that may
 * hold thousands of members. libconfig compares each name with all those before it in its group, so
 * the members of a large group are shared out among subgroups, one level down.
 */
bool normalise(struct report *report, const struct token *tokens, const char *const *large_groups,
	struct normalised *result);
