/*
 * A running system. It takes parameter values, steps and draws, and knows nothing of playlists,
 * knobs or screens. Steps have a fixed length; drawing interpolates between the last two, so that
 * motion is the same, and smooth, at every frame rate.
 */
#pragma once

#include <stdio.h>

#include "gpu/pool.h"
#include "param/assets.h"
#include "sim/scale.h"
#include "sim/shocks.h"
#include "sim/system.h"

/* Steps a second, as DT in shaders/lib/prelude.glsl. */
#define SIM_RATE 60
#define SIM_DT (1.0 / SIM_RATE)
/* 2D lengths are in pixels of a picture whose short side is this long. */
#define SIM_SHORT_SIDE 1080.0
#define SIM_NOISE_UNIT 6
/* Entries for a pass list's `textures`, for shaders/lib/canvas.glsl and for sim_noise_texture. */
#define SIM_PALETTE_TEXTURE \
	{ "palette_texture", .power_of_two = true }
#define SIM_NOISE_TEXTURE \
	{ "noise_lattice", GL_R16F, GL_REPEAT, .power_of_two = true }
/* After this many times `trails`, the strongest trail is gone. */
#define SIM_TRAIL_LIFETIMES 16

struct sim_config {
	const struct system *system;
	const double *values;
	const struct assets *assets; /* must outlive the sim */
	int width, height; /* of the picture wanted */
	uint64_t seed;
	double power; /* for `agents = "auto"`; 0 to go by the GPU's name */
	uint32_t agents_max; /* overrides even a stated number; 0 for no limit */
};

/* Each system's own struct begins with this. */
struct sim {
	const struct system *system;
	const struct assets *assets;
	struct pool pool;
	double values[PARAM_MAX];
	uint32_t agents; /* how many are simulated */
	uint32_t capacity; /* how many the buffers are allocated for; at least `agents` */
	const GLuint *programs; /* indexed like the system's passes: see sim_use_variant */
	int width, height; /* of the canvas it draws; init may lower them */
	double world_width, world_height; /* px */
	uint64_t seed;
	uint64_t steps; /* finished so far */
	uint64_t bursts; /* so far */
	struct shocks shocks; /* for passes that include lib/shocks.glsl */
	double afterimage; /* seconds for which what is drawn shows in later frames */
	GLuint params_block, step_block, shocks_block;
};

struct sim_impl {
	size_t size; /* of the system's struct */
	size_t step_block_size;
	size_t agent_bytes; /* in its largest buffer */
	const char *dump_header;

	/* Sized so that two presets at a power of 1 can crossfade on a Raspberry Pi 4. */
	struct budget (*budget)(const double *values);
	const struct pass_list *passes;
	/*
	 * The set of variants that `init` may choose for these fixed values, at any agent count and
	 * picture size. NULL if the list has only one.
	 */
	unsigned (*variants)(const double *values, const struct gpu_caps *caps);
	/*
	 * Allocates for sim->capacity agents from sim->pool, and calls sim_use_variant. It may clamp
	 * `agents` and `capacity`. Failures set gpu->failed.
	 */
	void (*init)(struct sim *sim);

	/* These three start with the blocks bound, and end with a barrier. */
	void (*seed)(struct sim *sim); /* may run again, with all from pool_zeros cleared */
	void (*step)(struct sim *sim);
	void (*draw)(struct sim *sim);
	/* The same, but may be NULL. Any work that a step has left, and only the next step needs. */
	void (*run_deferred)(struct sim *sim);

	/*
	 * NULL where `shocks` are enough. A burst must show in the next draw, and pass in a few
	 * seconds. `place` is 0..1 from the top left. Nothing is bound. It may come on every step.
	 */
	void (*burst)(struct sim *sim, const double place[2]);

	/*
	 * sim->agents has changed from `previous`, within the capacity. Adds agents among the others or
	 * drops a fair sample, so that the pattern stays. It may set sim->agents to the nearest count
	 * that it can do. Starts with the blocks bound and no deferred work, and ends with a barrier.
	 */
	void (*set_agents)(struct sim *sim, uint32_t previous);
	/*
	 * Runs in place of `seed`, and takes the system's own state from `from`, which has the same
	 * number of agents and the same fixed values, but may have another capacity and picture size.
	 * The world's size can differ by the rounding of the picture's sides. The members of struct sim
	 * have been carried over. Starts and ends as `set_agents` does.
	 */
	void (*carry_over)(struct sim *sim, const struct sim *from);
	/* The least capacity that can take this sim's state over. NULL if any agent can be dropped. */
	uint32_t (*capacity_needed)(const struct sim *sim);

	/* Writes a CSV row for each agent. */
	bool (*dump)(struct sim *sim, FILE *file);
	/* Writes a Wavefront OBJ. NULL if the system has no mesh. */
	bool (*dump_mesh)(struct sim *sim, FILE *file);
};

/*
 * Asks for every program that a preset with these values can come to need on this GPU, at any size,
 * and says whether they are ready. Never waits: see programs_ready.
 */
bool sim_programs_ready(struct gpu *gpu, const struct system *system, const double *values);
/* Asks for the same programs, and waits for them: see programs_wait. */
void sim_programs_wait(struct gpu *gpu, const struct system *system, const double *values);

/* The number of agents that sim_create would simulate, before the system's own limits. */
uint32_t sim_agents_for(const struct gpu *gpu, const struct sim_config *config);

/* Allocated and seeded. Logs why and returns NULL on failure. */
struct sim *sim_create(struct gpu *gpu, const struct sim_config *config);
void sim_destroy(struct sim *sim);

/* Starts again from step 0, as if just created with `seed`, whatever state it is in. */
void sim_reseed(struct sim *sim, uint64_t seed);

/*
 * Changes the number of agents in place, and keeps the pattern. The number is limited to the
 * capacity and to what the system can do, so read sim->agents afterwards.
 */
void sim_set_agents(struct sim *sim, uint32_t agents);

/*
 * Returns a sim that goes on from where `sim` is, with the agent count and the picture size that
 * `config` asks for, and destroys `sim`. The state is carried over on the GPU, with no readback.
 * `config` must have the system, the assets and the fixed values of `sim`, apart from `agents`. Its
 * seed is ignored. On failure, logs why and returns NULL, and `sim` is untouched.
 */
struct sim *sim_resize(struct sim *sim, const struct sim_config *config);

/* Fixed parameters keep the values that the sim was created with. */
void sim_set_values(struct sim *sim, const double *values);
void sim_step(struct sim *sim);
/* Does now, between frames, what the next step would otherwise have to begin with. */
void sim_run_deferred(struct sim *sim);
/*
 * Sets off what this system does on a beat or a pad: a scatter, a shockwave, a falcon.
 * It starts from the pointer while that has any force, and else from a new place each time.
 */
void sim_burst(struct sim *sim);
/* Paints every pixel of the canvas that is bound: see shaders/lib/canvas.glsl. */
void sim_draw(struct sim *sim);
/* CSV with a header row. Waits for the GPU. */
bool sim_dump(struct sim *sim, FILE *file);

/* For the systems themselves. */

/* Sets sim->programs to one variant of the system's passes. */
void sim_use_variant(struct sim *sim, int variant);
/* A program that sees the system's parameters as `p`. */
GLuint sim_program(struct sim *sim, const char *path, const char *defines);
/* Replaces the step block. */
void sim_write_block(struct sim *sim, const void *block);
/* 32 random bits that differ for every step. */
uint32_t sim_step_key(const struct sim *sim);
/* The preset's image as a texture, and the factors that fit it whole into the picture. */
GLuint sim_image_texture(struct sim *sim, float fit[2]);
/* For SIM_NOISE_UNIT, in passes that define NOISE_TEXTURE: see shaders/lib/noise.glsl. */
GLuint sim_noise_texture(struct sim *sim);
/*
 * Whether the picture is small and thinly peopled. The sums of what is drawn at a pixel then fit
 * one word precisely enough, which cuts their traffic.
 */
bool sim_packs_pixels(const struct sim *sim);
/*
 * A copy of the agents in `buffer`, to be freed, or NULL. Their order on the GPU depends on thread
 * timing, so they are sorted by their 32-bit words, last word first: put the id there.
 */
void *sim_read_agents(GLuint buffer, size_t count, size_t size);
/* Passes each of those agents to `row`. */
bool sim_dump_rows(struct sim *sim, FILE *file, GLuint buffer, size_t count, size_t size,
	void (*row)(const struct sim *sim, FILE *file, const void *agent));
/* The cosine of half a field of view, squared but with its sign: no shader needs a root. */
float sim_view_edge(double degrees);
/* How species a treats species b, from the values that start at the `liking` of species.def. */
void sim_liking_matrix(const double *liking, float matrix[4][4]);
