#include "render/canvas.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"
#include "sim/system.h"

/* Glow spreads as far at either size. The coarse one spares a pass, and much traffic. */
#define GLOW_SHORT_SIDE 108
#define COARSE_GLOW_SHORT_SIDE 54
#define COARSE_BELOW 600
#define SHRINK_TAPS_MAX 8
#define CANVAS_IMAGE_UNIT 3
#define PALETTE_TEXTURE_UNIT 7

static const struct param common_params[] = {
#define PARAM PARAM_ENTRY
#include "sim/common.def"
#undef PARAM
};

struct canvas_block {
	BLOCK_ALIGNED int32_t size[2];
	struct canvas_frame frame;
};

void canvas_init(struct canvas *canvas, struct gpu *gpu, int width, int height) {
	bool coarse = fmin(width, height) < COARSE_BELOW;
	double shrink =
		fmin(1, (coarse ? COARSE_GLOW_SHORT_SIDE : GLOW_SHORT_SIDE) / fmin(width, height));
	*canvas = (struct canvas){
		.width = width,
		.height = height,
		.glow_width = (int)round(width * shrink),
		.glow_height = (int)round(height * shrink),
	};
	struct pool *pool = &canvas->pool;
	pool_init(pool, gpu);
	canvas->picture = pool_texture(pool, GL_RGBA16F, width, height, GL_CLAMP_TO_EDGE);
	canvas->palette = pool_texture(pool, GL_RGBA16F, PALETTE_SIZE, 1, GL_CLAMP_TO_EDGE);
	GLuint *small[] = {&canvas->small, &canvas->cover, &canvas->glow[0], &canvas->glow[1]};
	for (size_t i = 0; i < COUNT_OF(small) - coarse; i++) {
		*small[i] = pool_texture(
			pool, GL_RGBA16F, canvas->glow_width, canvas->glow_height, GL_CLAMP_TO_EDGE);
	}
	canvas->block = pool_block(pool, sizeof(struct canvas_block));
	canvas->exposure = pool_zeros(pool, sizeof(float[2]));
	memory_barrier(GL_UNIFORM_BARRIER_BIT);
	canvas->meter_program = program_get(gpu, "render/meter.comp",
		&(struct shader_options){.params = common_params, .param_count = COMMON_PARAM_COUNT});
	canvas->shrink_program = program_get(gpu, "render/shrink.comp", NULL);
	canvas->blur_program = program_get(gpu, "render/blur.comp", NULL);
}

void canvas_finish(struct canvas *canvas) {
	pool_finish(&canvas->pool);
}

void canvas_set_palette(struct canvas *canvas, const struct palette_table *from,
	const struct palette_table *to, double t, struct palette_grade grade) {
	float light[PALETTE_SIZE][4];
	palette_table_blend(from, to, t, grade, light);
	bind_texture(PALETTE_TEXTURE_UNIT, canvas->palette);
	glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, PALETTE_SIZE, 1, GL_RGBA, GL_FLOAT, light);
}

void canvas_begin(struct canvas *canvas, struct canvas_frame frame) {
	struct canvas_block block = {{canvas->width, canvas->height}, frame};
	canvas->settled = frame.settled;
	buffer_write(canvas->block, &block, sizeof(block));
	bind_block(BLOCK_CANVAS, canvas->block);
	bind_block(BLOCK_EXPOSURE, canvas->exposure);
	bind_texture(PALETTE_TEXTURE_UNIT, canvas->palette);
	bind_image(CANVAS_IMAGE_UNIT, canvas->picture, GL_RGBA16F);
}

void canvas_meter(struct canvas *canvas, float weight) {
	bind_texture(0, canvas->picture);
	bind_storage(0, canvas->exposure);
	glProgramUniform2f(canvas->meter_program, 0, weight, canvas->settled);
	compute_items(canvas->meter_program, 1, 1);
	memory_barrier(GL_UNIFORM_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

void canvas_reset_meter(struct canvas *canvas) {
	pool_clear(&canvas->pool);
	memory_barrier(GL_UNIFORM_BARRIER_BIT);
}

static void glow_pass(const struct canvas *canvas, GLuint program, GLuint from, GLuint to) {
	bind_texture(0, from);
	bind_image(0, to, GL_RGBA16F);
	compute_pixels(program, canvas->glow_width, canvas->glow_height);
	compute_barrier();
}

void canvas_update_glow(struct canvas *canvas) {
	double taps = clamp(ceil(0.5 * canvas->height / canvas->glow_height), 1, SHRINK_TAPS_MAX);
	glProgramUniform1i(canvas->shrink_program, 0, (int)taps);
	bind_image(1, canvas->cover, GL_RGBA16F);
	glow_pass(canvas, canvas->shrink_program, canvas->picture, canvas->small);
	if (!canvas->glow[1]) {
		glProgramUniform2f(canvas->blur_program, 0, 0, 0);
		glow_pass(canvas, canvas->blur_program, canvas->small, canvas->glow[0]);
		return;
	}
	glProgramUniform2f(canvas->blur_program, 0, 1, 0);
	glow_pass(canvas, canvas->blur_program, canvas->small, canvas->glow[1]);
	glProgramUniform2f(canvas->blur_program, 0, 0, 1);
	glow_pass(canvas, canvas->blur_program, canvas->glow[1], canvas->glow[0]);
}
