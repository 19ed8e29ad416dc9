/* Owns ink's small sums on the raster path, and runs the passes that fill the ramp and canvas. */
#include "sim/ink_raster.h"

#include "gpu/compute.h"
#include "gpu/draw.h"
#include "gpu/framebuffer.h"

/* The uniform of shaders/sim/ink/ramp.comp. */
#define LOCATION_SHARES 0

void ink_raster_init(struct ink_raster *raster, struct ink *ink, int ramp_pass) {
	struct pool *pool = &ink->sim->pool;
	ink_init_trails(ink, ink->sim->raster.soft_width, ink->sim->raster.soft_height);
	*raster = (struct ink_raster){.ink = ink, .ramp_pass = ramp_pass};
	raster->sums = pool_texture(pool, INK_SUMS_FORMAT, ink->width, ink->height, GL_CLAMP_TO_EDGE);
	raster->framebuffer = raster_create_framebuffer(pool->gpu, raster->sums);
	raster->factors = pool_zeros(pool, sizeof(float[8]));
}

void ink_raster_finish(struct ink_raster *raster) {
	glDeleteFramebuffers(1, &raster->framebuffer);
	raster->framebuffer = 0;
}

void ink_raster_ramp(const struct ink_raster *raster, double trail_share, double agent_share) {
	GLuint program = raster->ink->sim->raster_programs[raster->ramp_pass];
	glProgramUniform2f(program, LOCATION_SHARES, (float)trail_share, (float)agent_share);
	bind_storage(0, raster->factors);
	compute_items(program, RAMP_SIZE, GROUP_SIZE);
}

void ink_raster_begin(const struct ink_raster *raster) {
	glBindFramebuffer(GL_FRAMEBUFFER, raster->framebuffer);
	glViewport(0, 0, raster->ink->width, raster->ink->height);
	framebuffer_clear(GL_COLOR, (const float[]){0, 0, 0, 0});
}

void ink_raster_end(const struct ink_raster *raster) {
	const struct ink *ink = raster->ink;
	ink_bind_trails(ink);
	bind_texture(0, raster->sums);
	bind_block(BLOCK_INK, raster->factors);
	compute_pixels(ink->sim->raster_programs[raster->ramp_pass + 1], ink->width, ink->height);
	draw_barrier();
}
