/* Finds the brackets that are missing, spare or of the wrong kind, and repairs them. */
#pragma once

#include "config/syntax/token.h"

/*
 * Returns tokens whose brackets all pair up, and nest within the limit, having reported each
 * change. Returns NULL after reporting a mistake for which no repair is likely.
 */
const struct token *brackets_repair(struct report *report, const struct token *tokens);

/* Whether all brackets pair up and nest within the limit. */
bool brackets_pair_up(const struct token *token);
