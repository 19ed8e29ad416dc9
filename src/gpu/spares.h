/*
 * Large buffers that are kept for the next preset. A driver can take longer than a frame to
 * allocate or free one: about 20 ms for 500 MB on an H100.
 */
#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stddef.h>

/* Smaller buffers are quick enough. */
#define SPARE_BYTES_MIN ((size_t)96 << 20)
/* Enough for two decks of slime. */
#define SPARES_MAX 4

struct spare {
	GLuint buffer; /* 0 if the place is free */
	size_t bytes;
};

/* All zeros keeps nothing. */
struct spares {
	bool wanted;
	struct spare kept[SPARES_MAX];
};

/* Keeps the buffer if it is worth it. Returns the one to delete: that, a smaller one, or none. */
struct spare spares_give(struct spares *spares, struct spare spare);
/* The smallest that holds `bytes`, which the caller then owns; or none. */
struct spare spares_take(struct spares *spares, size_t bytes);
