/* How one preset changes what its system's macros do. */
#pragma once

#include "base/arena.h"
#include "sim/macro.h"

struct macro_map {
	/* Scales each macro's offsets, and its factors' logarithms: below and above the centre. */
	double depths[MACRO_COUNT][2];
	/* The position of each macro that the values already include, as in a saved preset. */
	double applied[MACRO_COUNT];
	/* Each move replaces any that the system has for the same macro and parameter. */
	struct macro_move *moves;
	size_t move_count;
};

/* The map's move that takes the place of `move`, or NULL. */
static inline struct macro_move *macro_map_find(
	const struct macro_map *map, const struct macro_move *move) {
	for (size_t i = 0; map && i < map->move_count; i++) {
		if (map->moves[i].macro == move->macro && map->moves[i].param == move->param) {
			return &map->moves[i];
		}
	}
	return NULL;
}

/* These two take NULL for the map of a preset that changes nothing. */
static inline double macro_map_applied(const struct macro_map *map, int macro) {
	return map ? map->applied[macro] : MACRO_CENTRE;
}
struct macro_map *macro_map_copy(struct arena *arena, const struct macro_map *inherited);
