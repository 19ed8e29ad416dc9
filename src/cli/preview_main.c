/* throng-preview: `throng play` in a window. */
#include <string.h>

#include "base/arena.h"
#include "cli/program.h"
#include "output/window/window.h"

/* The arguments are those of `throng preview`, so "preview" is inserted before them. */
int main(int argc, char **argv) {
	int place = argc > 1 && strcmp(argv[1], "--complete") == 0 ? 2 : 1;
	struct arena *arena = arena_create();
	char **words = arena_alloc(arena, (size_t)argc + 3, sizeof(*words));
	for (int i = 0; i < argc; i++) {
		words[i + (i >= place)] = argv[i];
	}
	words[place] = arena_strdup(arena, "preview");
	int status = program_main(argc + 1, words, &sdl_windows);
	arena_destroy(arena);
	return status;
}
