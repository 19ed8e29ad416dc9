#include "render/limiter.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

#define CELLS_SHORT_SIDE 27
#define CELLS_LONG_SIDE_MAX (8 * CELLS_SHORT_SIDE)
/* The small picture is then as fine as a coarse glow. */
#define CELL_SIDE_MAX 2
/* Seconds, longer than anything is remembered. */
#define ELAPSED_MAX 60

/* These four as in shaders/render/limiter/. */
#define LIGHT_TEXTURE_UNIT 4
#define CELL_BYTES sizeof(float[8])
#define WINDOW_BYTES sizeof(float[2][12])
struct limiter_block {
	BLOCK_ALIGNED int32_t cells[2];
	int32_t cell_side, first;
	float elapsed;
};

static int cells_along(int side, int short_side) {
	return (int)fmin(round((double)CELLS_SHORT_SIDE * side / short_side), CELLS_LONG_SIDE_MAX);
}

static GLuint small_texture(struct limiter *limiter) {
	return pool_texture(&limiter->pool, GL_RGBA16F, limiter->columns * limiter->cell_side,
		limiter->rows * limiter->cell_side, GL_CLAMP_TO_EDGE);
}

void limiter_init(struct limiter *limiter, struct gpu *gpu, int width, int height) {
	int short_side = width < height ? width : height;
	*limiter = (struct limiter){
		.columns = cells_along(width, short_side),
		.rows = cells_along(height, short_side),
		.cell_side = (int)fmin(divide_up(short_side, CELLS_SHORT_SIDE), CELL_SIDE_MAX),
	};
	struct pool *pool = &limiter->pool;
	pool_init(pool, gpu);
	limiter->light[0] = small_texture(limiter);
	limiter->light[1] = small_texture(limiter);
	limiter->held = small_texture(limiter);
	size_t cells = (size_t)limiter->columns * (size_t)limiter->rows;
	limiter->block = pool_block(pool, sizeof(struct limiter_block));
	limiter->cells = pool_buffer(pool, CELL_BYTES * cells);
	/* There is a tile for each cell, and fewer than half as many wider windows. */
	limiter->windows = pool_buffer(pool, WINDOW_BYTES * (cells + cells / 2));
	limiter->memory =
		pool_buffer(pool, sizeof(float[4]) * cells * limiter->cell_side * limiter->cell_side);
	limiter->programs.measure = program_get(gpu, "render/limiter/measure.comp", NULL);
	limiter->programs.watch = program_get(gpu, "render/limiter/watch.comp", NULL);
	limiter->programs.hold = program_get(gpu, "render/limiter/hold.comp", NULL);
}

void limiter_finish(struct limiter *limiter) {
	pool_finish(&limiter->pool);
}

void limiter_advance(struct limiter *limiter, double elapsed) {
	struct limiter_block block = {{limiter->columns, limiter->rows}, limiter->cell_side,
		!limiter->running, (float)clamp(elapsed, 0, ELAPSED_MAX)};
	limiter->running = true;
	buffer_write(limiter->block, &block, sizeof(block));
	bind_block(BLOCK_STEP, limiter->block);
	bind_storage(0, limiter->cells);
	bind_storage(1, limiter->windows);
	bind_storage(2, limiter->memory);

	GLuint light = limiter->light[1];
	limiter->light[1] = limiter->light[0];
	limiter->light[0] = light;
	bind_image(0, light, GL_RGBA16F);
	compute_pixels(limiter->programs.measure, limiter->columns, limiter->rows);
	compute_barrier();
	compute_pass(limiter->programs.watch, 1, 1);
	bind_texture(LIGHT_TEXTURE_UNIT, light);
	bind_texture(LIGHT_TEXTURE_UNIT + 1, limiter->light[1]);
	bind_image(0, limiter->held, GL_RGBA16F);
	compute_pixels(limiter->programs.hold, limiter->columns * limiter->cell_side,
		limiter->rows * limiter->cell_side);
	compute_barrier();
}
