/*
 * The picture that one system draws into, in linear light, with its palette, exposure and glow.
 * Exposure is measured and applied on the GPU, so nothing is read back.
 */
#pragma once

#include "gpu/pool.h"
#include "render/palette.h"

struct canvas {
	struct pool pool;
	int width, height;
	int glow_width, glow_height;
	GLuint picture, palette;
	GLuint small; /* the picture at the glow's size, with each level x as x / (1 + x) */
	GLuint cover; /* the share of each of its texels that the light is spread over */
	GLuint glow[2]; /* the finished glow is in the first; a coarse one needs no second */
	GLuint block, exposure;
	GLuint meter_program, shrink_program, blur_program;
	float settled;
};

/* Where a frame lies in time: see shaders/lib/canvas.glsl. */
struct canvas_frame {
	float blend, settled, elapsed;
};

/* Sets gpu->failed on failure. Call canvas_finish either way. */
void canvas_init(struct canvas *canvas, struct gpu *gpu, int width, int height);
void canvas_finish(struct canvas *canvas);

void canvas_set_palette(struct canvas *canvas, const struct palette_table *from,
	const struct palette_table *to, double t, struct palette_grade grade);

/* Binds all that shaders/lib/canvas.glsl declares. */
void canvas_begin(struct canvas *canvas, struct canvas_frame frame);

/*
 * Takes a reading of what was just drawn, and gives it `weight` against the earlier ones.
 * A weight of 1 sets exposure at once. The system's parameter block must still be bound.
 */
void canvas_meter(struct canvas *canvas, float weight);

/* Forgets all readings. */
void canvas_reset_meter(struct canvas *canvas);

/* Makes `small`, `cover` and the glow from the picture. */
void canvas_update_glow(struct canvas *canvas);
