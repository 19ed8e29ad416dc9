/* Counts what Throng's own code asks of the C library and of GL, and injects faults. */
#pragma once

#include <stdatomic.h>

#include "player/deck/deck.h"

/* The test's own thread is the frame loop. The compiler's thread also uses the atomic members. */
struct spies {
	long allocations; /* by the frame loop */
	long compiles; /* calls to compile or to link, by the frame loop */
	atomic_long gl_objects; /* buffers, textures, programs and fences that exist */
	int reseeds;
	atomic_bool break_programs;
	atomic_bool stall_compiler; /* its thread waits for as long as this is set */
	const char *frozen; /* a preset whose health reads as frozen, or NULL */
};

extern struct spies spies;
