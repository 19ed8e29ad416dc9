/* A lasting copy of a text's tokens, which can be parsed again whatever its files hold by then. */
#pragma once

#include "config/syntax/token.h"

/* Copies the tokens, and the names of the files that `report` has noted so far. */
struct token_snapshot *token_snapshot_create(
	const struct token *tokens, const struct report *report);
void token_snapshot_destroy(struct token_snapshot *snapshot);

/* Notes those files in `report`, and returns the tokens, which live as long as the snapshot. */
const struct token *token_snapshot_replay(
	const struct token_snapshot *snapshot, struct report *report);
