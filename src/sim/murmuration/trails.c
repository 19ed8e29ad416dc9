/* Allocates, binds and resizes the trails: see trails.h. */
#include "sim/murmuration/trails.h"

#include "gpu/compute.h"
#include "gpu/transfer.h"

void murmuration_trails_init(struct murmuration *murmuration, int width, int height) {
	struct sim *sim = &murmuration->sim;
	murmuration->trails_width = width;
	murmuration->trails_height = height;
	murmuration->accumulation = pool_zeros(&sim->pool, sizeof(uint32_t) * width * height);
	murmuration->trails = pool_zeros(&sim->pool, sizeof(float) * width * height);
	murmuration->no_trails = pool_buffer(&sim->pool, sizeof(float));
	sim->afterimage = SIM_TRAIL_LIFETIMES * sim->values[MURMURATION_trails];
}

static struct transfer_picture picture_of(const struct murmuration *murmuration) {
	return (struct transfer_picture){
		murmuration->trails, murmuration->trails_width, murmuration->trails_height};
}

void murmuration_trails_carry_over(struct murmuration *to, const struct murmuration *from) {
	to->trails_valid = from->trails_valid;
	if (to->trails_valid) {
		transfer_pixels(to->sim.pool.gpu, picture_of(to), picture_of(from), PIXEL_FLOAT);
	}
}

void murmuration_trails_bind(const struct murmuration *murmuration, GLuint program) {
	bool has_trails = murmuration->sim.values[MURMURATION_trails] > 0;
	bind_storage(1, murmuration->accumulation);
	bind_storage(2, has_trails ? murmuration->trails : murmuration->no_trails);
	glProgramUniform1i(program, 0, murmuration->trails_valid);
}

void murmuration_trails_drawn(struct murmuration *murmuration) {
	struct sim *sim = &murmuration->sim;
	murmuration->trails_valid = sim->values[MURMURATION_trails] > 0;
	sim->afterimage = SIM_TRAIL_LIFETIMES * sim->values[MURMURATION_trails];
}
