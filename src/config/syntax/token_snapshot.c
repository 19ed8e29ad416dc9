/* Copies tokens and file names into an arena of their own. */
#include "config/syntax/token_snapshot.h"

struct token_snapshot {
	struct arena *arena; /* holds the whole snapshot */
	struct token *tokens;
	const char **files;
	size_t file_count;
};

struct token_snapshot *token_snapshot_create(
	const struct token *tokens, const struct report *report) {
	struct arena *arena = arena_create();
	size_t count = 1;
	while (tokens[count - 1].kind != TOKEN_END) {
		count++;
	}
	struct token_snapshot *snapshot = arena_alloc(arena, 1, sizeof(*snapshot));
	*snapshot = (struct token_snapshot){
		.arena = arena,
		.tokens = arena_alloc(arena, count, sizeof(*snapshot->tokens)),
		.files = report_copy_files(report, arena),
		.file_count = report->file_count,
	};
	for (size_t i = 0; i < count; i++) {
		struct token *copy = &snapshot->tokens[i];
		*copy = tokens[i];
		copy->text = arena_strdup(arena, copy->text);
		/* Tokens of one file share its name, because locations compare the pointers. */
		copy->location.file = i > 0 && tokens[i].location.file == tokens[i - 1].location.file
			? copy[-1].location.file
			: arena_strdup(arena, copy->location.file);
	}
	return snapshot;
}

void token_snapshot_destroy(struct token_snapshot *snapshot) {
	if (snapshot) {
		arena_destroy(snapshot->arena);
	}
}

const struct token *token_snapshot_replay(
	const struct token_snapshot *snapshot, struct report *report) {
	for (size_t i = 0; i < snapshot->file_count; i++) {
		report_file(report, snapshot->files[i]);
	}
	return snapshot->tokens;
}
