/* Shrinks and blurs a picture into its glow. */
#include "render/glow.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The glow spreads as far at either size. The coarse size spares a pass, and much traffic. */
#define FINE_SHORT_SIDE 108
#define COARSE_SHORT_SIDE 54
/* A picture whose short side is less than this gets the coarse glow. */
#define COARSE_BELOW 600
#define TAPS_MAX 8

enum {
	PASS_SHRINK,
	PASS_SHRINK_RASTER,
	PASS_BLUR,
};

static const struct pass passes[] = {
	[PASS_SHRINK] = {.path = "render/shrink.comp"},
	[PASS_SHRINK_RASTER] = {.path = "render/shrink_raster.comp"},
	[PASS_BLUR] = {.path = "render/blur.comp"},
};

static const struct pass_texture textures[] = {RASTER_DETAIL_TEXTURE, RASTER_RAMP_TEXTURE, {0}};

const struct pass_list glow_passes = {
	.name = "glow", .passes = passes, .count = COUNT_OF(passes), .textures = textures};

static GLuint small_texture(const struct glow *glow, struct pool *pool) {
	return pool_texture(pool, GL_RGBA16F, glow->width, glow->height, GL_CLAMP_TO_EDGE);
}

void glow_init(struct glow *glow, struct pool *pool, int width, int height) {
	bool coarse = fmin(width, height) < COARSE_BELOW;
	double scale = fmin(1, (coarse ? COARSE_SHORT_SIDE : FINE_SHORT_SIDE) / fmin(width, height));
	*glow = (struct glow){.width = (int)round(width * scale), .height = (int)round(height * scale)};
	glow->taps = (int)clamp(ceil(0.5 * height / glow->height), 1, TAPS_MAX);
	glow->small = small_texture(glow, pool);
	glow->cover = small_texture(glow, pool);
	glow->blurred = small_texture(glow, pool);
	glow->half_blurred = coarse ? 0 : small_texture(glow, pool);
	glow->no_detail = pool_texture(pool, GL_R8, 3, 3, GL_CLAMP_TO_EDGE);
	glow->no_ramp = pool_texture(pool, GL_RGBA16F, 2, 2, GL_CLAMP_TO_EDGE);
	glow->programs = programs_get(pool->gpu, &glow_passes, 0);
}

static void run_pass(const struct glow *glow, GLuint program, GLuint from, GLuint to) {
	bind_texture(0, from);
	bind_image(0, to, GL_RGBA16F);
	compute_pixels(program, glow->width, glow->height);
	compute_barrier();
}

static void blur(const struct glow *glow, float x, float y, GLuint from, GLuint to) {
	glProgramUniform2f(glow->programs[PASS_BLUR], 0, x, y);
	run_pass(glow, glow->programs[PASS_BLUR], from, to);
}

void glow_update(const struct glow *glow, GLuint picture, const struct raster *raster) {
	GLuint shrink = glow->programs[raster->detail ? PASS_SHRINK_RASTER : PASS_SHRINK];
	glProgramUniform1i(glow->programs[PASS_SHRINK], 0, glow->taps);
	bind_texture(1, raster->detail);
	bind_texture(2, raster->ramp);
	bind_image(1, glow->cover, GL_RGBA16F);
	run_pass(glow, shrink, picture, glow->small);
	if (glow->half_blurred) {
		blur(glow, 1, 0, glow->small, glow->half_blurred);
		blur(glow, 0, 1, glow->half_blurred, glow->blurred);
	} else {
		blur(glow, 0, 0, glow->small, glow->blurred);
	}
}
