/*
 * A model of the bytes that a Raspberry Pi moves between its tile memory and a framebuffer.
 *
 * Mesa's v3d driver gathers the clears and draws of one framebuffer into a job. For each tile, the
 * job loads every attachment that it uses and that was not cleared or discarded first, and stores
 * every one that it has changed and that was not discarded afterwards.
 */
#pragma once

#include "gpu/compute.h"

/* The viewport of the framebuffer that is bound for drawing. */
struct tile_layout {
	GLint framebuffer;
	int width, height, samples; /* a pixel has 1 sample or more */
	int colour_bytes, depth_bytes; /* of one sample */
	int tile_width, tile_height;
};

struct tile_attachment {
	bool known; /* the tile memory needs no load from now on */
	bool loaded, stored;
};

/* All zeros are no job. */
struct tile_job {
	struct tile_layout layout;
	struct tile_attachment colour, depth;
	bool resolved;
};

struct tile_layout tile_layout_now(void);

/* Whether what is bound now needs another job. */
bool tile_job_is_left(const struct tile_job *job);

/* These add to the job, or begin it, with what is bound now. */
void tile_job_draw(struct tile_job *job, enum pass_depth depth);
void tile_job_event(struct tile_job *job, enum framebuffer_event event, bool depth);

/* Returns the bytes that the job moves, and empties it. */
double tile_job_end(struct tile_job *job);
