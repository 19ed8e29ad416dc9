/* How one preset changes what its system's macros do. */
#pragma once

#include "sim/macro.h"

struct macro_map {
	/* Scales each macro's offsets, and its factors' logarithms: below and above the centre. */
	double depths[MACRO_COUNT][2];
	/* Each takes the place of its system's moves of that macro and parameter, if there are any. */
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
