/*
 * Large buffers that are kept for the next preset. A driver can take longer than a frame to
 * allocate or free one: about 20 ms for 500 MB on an H100.
 */
#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stddef.h>

/* Buffers smaller than this are quick to allocate, and are not kept. */
#define SPARE_BYTES_MIN ((size_t)96 << 20)
/* Two decks of slime have this many large buffers. */
#define SPARES_MAX 4

struct spare {
	GLuint buffer; /* 0 for an empty slot */
	size_t bytes;
};

/* Nothing is kept until `wanted` is set. */
struct spares {
	bool wanted;
	struct spare kept[SPARES_MAX];
};

/*
 * Keeps the buffer if it is large enough. Returns the buffer that the caller must delete: this one,
 * a smaller one that it has displaced, or an empty spare.
 */
struct spare spares_give(struct spares *spares, struct spare spare);
/* Hands the caller the smallest kept buffer that holds `bytes`, or an empty spare. */
struct spare spares_take(struct spares *spares, size_t bytes);
