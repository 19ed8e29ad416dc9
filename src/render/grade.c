/* Runs the passes that grade the ramps and make the look, and binds what they write. */
#include "render/grade.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The look holds only what is blurred, so it is as small as a coarse glow. */
#define LOOK_SHORT_SIDE 54

/* The uniform of shaders/render/compose_graded.glsl. */
#define LOCATION_TO_ROW 0

enum {
	PASS_RAMPS,
	PASS_LOOK,
};

static const struct pass passes[] = {
	[PASS_RAMPS] = {.path = "render/grade_ramps.comp"},
	[PASS_LOOK] = {.path = "render/grade_look.comp"},
};

static const struct pass_texture textures[] = {RASTER_RAMP_TEXTURE, {0}};

const struct pass_list grade_passes = {
	.name = "grade", .passes = passes, .count = COUNT_OF(passes), .textures = textures};

void grade_init(struct grade *grade, struct gpu *gpu, int width, int height) {
	double scale = fmin(1, LOOK_SHORT_SIDE / fmin(width, height));
	*grade = (struct grade){.width = scale_side(width, scale), .height = scale_side(height, scale)};
	struct pool *pool = &grade->pool;
	pool_init(pool, gpu);
	for (int i = 0; i < DECK_COUNT; i++) {
		grade->ramps[i] =
			pool_texture(pool, GL_RGBA16F, GRADED_SIZE, GRADED_ROWS, GL_CLAMP_TO_EDGE);
	}
	grade->look = pool_texture(pool, GL_RGBA16F, grade->width, grade->height, GL_CLAMP_TO_EDGE);
}

void grade_finish(struct grade *grade) {
	pool_finish(&grade->pool);
}

void grade_update(const struct grade *grade, const struct composition *composition) {
	const GLuint *programs = programs_get(grade->pool.gpu, &grade_passes, 0);
	composition_use(composition, programs[PASS_RAMPS], DECK_COUNT, false);
	for (int i = 0; i < DECK_COUNT; i++) {
		bind_image(i, grade->ramps[i], GL_RGBA16F);
	}
	/* A deck that plays alone needs only the first row of its ramp. */
	int rows = composition->deck_count == 1 ? 1 : DECK_COUNT * GRADED_ROWS;
	compute_items(programs[PASS_RAMPS], rows * GRADED_SIZE, GROUP_SIZE);

	composition_use(composition, programs[PASS_LOOK], DECK_COUNT, true);
	bind_image(0, grade->look, GL_RGBA16F);
	compute_pixels(programs[PASS_LOOK], grade->width, grade->height);
}

void grade_use(const struct grade *grade, const struct composition *composition, GLuint program) {
	glUseProgram(program);
	if (composition->deck_count > 1) {
		glUniform2f(LOCATION_TO_ROW, 1 / composition->decks[0].raster.dense_level,
			1 / composition->decks[1].raster.dense_level);
	}
	for (int i = 0; i < composition->deck_count; i++) {
		bind_texture(PICTURE_TEXTURE_UNITS + i, composition->decks[i].picture);
		bind_texture(DETAIL_TEXTURE_UNITS + i, composition->decks[i].raster.detail);
		bind_texture(RAMP_TEXTURE_UNITS + i, grade->ramps[i]);
	}
	bind_texture(GLOW_TEXTURE_UNITS, grade->look);
}
