/*
 * A model of the bytes that a pass moves to and from memory, which is what limits a Raspberry Pi.
 *
 * Every buffer, texture and image that the program uses counts whole: once if it is read, and once
 * if it is written. The sizes are those of the objects that are bound. The pass's row (gpu/pass.h)
 * says how its storage blocks are used, and may give the cache lines that one invocation touches
 * instead. Those can add up to more than the whole object, unless the object fits in the cache.
 */
#pragma once

#include "gpu/pass.h"

/* The bytes of one run, with what is bound now. It omits what a draw writes to its framebuffer. */
double traffic_bytes(const struct pass *pass, GLuint program, double invocations);
