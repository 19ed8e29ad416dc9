/* Bringing something back from the GPU without waiting for it: start, ask each frame, then map. */
#pragma once

#include "gpu/render_target.h"

struct readback {
	GLuint buffer;
	GLsync fence; /* NULL unless a read is under way */
	size_t bytes;
};

/* For a target, `bytes` is width * height * 4. Logs why and returns false if there is no room. */
bool readback_init(struct readback *readback, struct gpu *gpu, size_t bytes);
/* Also safe on one that is all zeros, mapped or under way. */
void readback_finish(struct readback *readback, struct gpu *gpu);

/* Starts to fetch what has been drawn to `target`, as RGBA, bottom row first. Not while mapped. */
void readback_start(struct readback *readback, const struct render_target *target);
/* The same for what passes have written to `buffer` as storage. None may use it until unmapped. */
void readback_start_storage(struct readback *readback);

/* Whether a read was started and has arrived. Never waits. */
bool readback_ready(const struct readback *readback);

/*
 * Ends a read that is ready. Any thread may look at the bytes until readback_unmap.
 * NULL, with nothing to unmap, if the GPU has failed.
 */
const void *readback_map(struct readback *readback);
void readback_unmap(struct readback *readback);
