/* A playlist's words as they once were, from which it can be loaded whatever its files now hold. */
#pragma once

#include "config/lexer.h"

/* Copies the tokens, and the names of the files that `report` has noted so far. */
struct script *script_create(const struct token *tokens, const struct report *report);
void script_destroy(struct script *script);

/* Notes those files again. The tokens live as long as the script. */
const struct token *script_replay(const struct script *script, struct report *report);
