/* Counts what Throng's own code asks of the C library and of GL, and injects faults. */
#pragma once

#include "player/deck.h"

struct spies {
	long allocations;
	long gl_objects; /* buffers, textures, programs and fences that exist */
	int reseeds;
	bool break_programs;
	const char *ailing; /* a preset that reads as frozen, or NULL */
};

extern struct spies spies;
