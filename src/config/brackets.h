/* Finds the brackets that are missing, spare or of the wrong kind, and mends them. */
#pragma once

#include "config/lexer.h"

/*
 * Returns tokens whose brackets all pair up, and nest within the limit, having reported each
 * change. Returns NULL after reporting a mistake that has no likely mend.
 */
const struct token *brackets_mend(struct report *report, const struct token *tokens);

/* Whether there is nothing to mend. */
bool brackets_pair_up(const struct token *token);
