/*
 * The image that one layer's system draws into, in linear light, with its palette, exposure and
 * glow. Exposure is measured and applied on the GPU, so nothing is read back.
 */
#pragma once

#include "render/mix_input.h"
#include "render/palette.h"

extern const struct pass_list canvas_passes;

struct canvas {
	struct pool pool;
	int width, height;
	GLuint picture, palette; /* textures */
	struct raster raster; /* all zeros on the compute path */
	struct glow glow;
	GLuint block, exposure; /* the uniform blocks Canvas and Exposure of shaders/lib/canvas.glsl */
	const GLuint *meter_programs; /* for the compute path, and for the raster path */
	float exposure_progress; /* of the frame that was last begun */
};

/* Where a frame lies in time. */
struct canvas_frame {
	float blend; /* between the step before last, at 0, and the last step, at 1 */
	float exposure_progress; /* between the meter's previous reading, at 0, and its latest, at 1 */
	float elapsed; /* seconds since the last frame */
	float effort; /* the sim's */
};

/* Sets gpu->failed on failure. Call canvas_finish either way. */
void canvas_init(struct canvas *canvas, struct gpu *gpu, int width, int height);
/* The same for the raster path, where the sim has the textures. canvas_use_raster must follow. */
void canvas_init_raster(struct canvas *canvas, struct gpu *gpu, int width, int height);
void canvas_use_raster(struct canvas *canvas, const struct raster *raster);
void canvas_finish(struct canvas *canvas);

/* Uploads the palette at `t`, 0..1, on the way from `from` to `to`. */
void canvas_set_palette(struct canvas *canvas, const struct palette_table *from,
	const struct palette_table *to, double t, struct palette_grade grade);

/* Binds all that shaders/lib/canvas.glsl declares, so that a system can draw a frame. */
void canvas_begin(struct canvas *canvas, struct canvas_frame frame);

/*
 * Takes an exposure reading of what was just drawn, and gives it `weight` against the earlier ones.
 * A weight of 1 sets exposure at once. The system's parameter block must still be bound.
 */
void canvas_meter(struct canvas *canvas, float weight);
/* Forgets all exposure readings. */
void canvas_reset_meter(struct canvas *canvas);
/* Takes over another canvas's exposure readings. */
void canvas_copy_meter(struct canvas *canvas, const struct canvas *from);

/* Makes the glow, and the other small copies, from what was just drawn. */
void canvas_update_glow(struct canvas *canvas);

/* The canvas at full brightness, with no glow and no vignette. */
struct mix_input canvas_mix_input(const struct canvas *canvas);
