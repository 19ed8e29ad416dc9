/* Reads data from the GPU without waiting: start a read, poll it in each frame, and then map it. */
#pragma once

#include "gpu/render_target.h"

struct readback {
	GLuint buffer;
	GLsync fence; /* NULL unless a read is under way */
	size_t bytes;
};

/* For a target, `bytes` is width * height * 4. Logs why and returns false if there is no room. */
bool readback_init(struct readback *readback, struct gpu *gpu, size_t bytes);
/* This is also safe on a readback that is all zeros, is mapped, or has a read under way. */
void readback_finish(struct readback *readback, struct gpu *gpu);

/* Starts to read `target` as RGBA, bottom row first. The buffer must not be mapped. */
void readback_start(struct readback *readback, const struct render_target *target);
/* Starts to read what passes have stored in `buffer`. No pass may use it until it is unmapped. */
void readback_start_storage(struct readback *readback);

/* Whether a read was started and has arrived. Never waits. */
bool readback_ready(const struct readback *readback);

/*
 * Ends a read that is ready. Any thread may look at the bytes until readback_unmap.
 * Returns NULL, and leaves nothing to unmap, if the GPU has failed.
 */
const void *readback_map(struct readback *readback);
void readback_unmap(struct readback *readback);
