/* Copies a preset's changes to its macros, so that a child preset can add to them. */
#include "show/macro_map.h"

struct macro_map *macro_map_copy(struct arena *arena, const struct macro_map *inherited) {
	struct macro_map *map = arena_alloc(arena, 1, sizeof(*map));
	for (int i = 0; i < MACRO_COUNT; i++) {
		map->depths[i][0] = inherited ? inherited->depths[i][0] : 1;
		map->depths[i][1] = inherited ? inherited->depths[i][1] : 1;
		map->applied[i] = macro_map_applied(inherited, i);
	}
	for (; inherited && map->move_count < inherited->move_count; map->move_count++) {
		map->moves = arena_grow(arena, map->moves, map->move_count, sizeof(*map->moves));
		map->moves[map->move_count] = inherited->moves[map->move_count];
	}
	return map;
}
