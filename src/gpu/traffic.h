/*
 * A model of the bytes that a pass moves to and from memory, which is what limits a Raspberry Pi.
 *
 * Every buffer, texture and image that the program uses counts whole: once if it is read, and once
 * if it is written. The sizes are those of the objects that are bound. The pass's row (gpu/pass.h)
 * says how its storage blocks are used, and may give the cache lines that one invocation touches
 * instead. Those can add up to more than the whole object, unless the object fits in the cache.
 */
#pragma once

#include "gpu/instructions.h"
#include "gpu/shader/reflect.h"

/*
 * The bytes of one run's resources, with what is bound now. Samplers of one texture count it once,
 * unless `elements_apart` is set and they are different elements of arrays.
 */
double traffic_of_resources(const struct pass *pass, const struct program_resources *resources,
	double invocations, bool elements_apart);

/*
 * The bytes of a draw's vertex input, indices and tile lists. gpu/tiles.h has those of its
 * framebuffer. Without a `row`, which may be NULL, they are counted as if each vertex made a
 * primitive in one tile.
 */
double traffic_of_geometry(
	const struct pass *pass, const struct pass_run *run, const struct instruction_row *row);
