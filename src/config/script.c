#include "config/script.h"

struct script {
	struct arena *arena; /* holds all of it */
	struct token *tokens;
	const char **files;
	size_t file_count;
};

struct script *script_create(const struct token *tokens, const struct report *report) {
	struct arena *arena = arena_create();
	size_t count = 1;
	while (tokens[count - 1].kind != TOKEN_END) {
		count++;
	}
	struct script *script = arena_alloc(arena, 1, sizeof(*script));
	*script = (struct script){
		.arena = arena,
		.tokens = arena_alloc(arena, count, sizeof(*script->tokens)),
		.files = arena_alloc(arena, report->file_count, sizeof(*script->files)),
		.file_count = report->file_count,
	};
	for (size_t i = 0; i < count; i++) {
		struct token *copy = &script->tokens[i];
		*copy = tokens[i];
		copy->text = arena_strdup(arena, copy->text);
		/* Locations are compared by their pointers. */
		copy->location.file = i > 0 && tokens[i].location.file == tokens[i - 1].location.file
			? copy[-1].location.file
			: arena_strdup(arena, copy->location.file);
	}
	for (size_t i = 0; i < report->file_count; i++) {
		script->files[i] = arena_strdup(arena, report->files[i]);
	}
	return script;
}

void script_destroy(struct script *script) {
	if (script) {
		arena_destroy(script->arena);
	}
}

const struct token *script_replay(const struct script *script, struct report *report) {
	for (size_t i = 0; i < script->file_count; i++) {
		report_file(report, script->files[i]);
	}
	return script->tokens;
}
