#include "sim/murmuration/murmuration.h"

#include <string.h>

#include "base/maths.h"
#include "gpu/compute.h"

/* The guide field of one flock, as in shaders/sim/murmuration/guide.glsl. */
#define GUIDE_WIDTH 40
#define GUIDE_HEIGHT 20
#define GUIDE_NODES (GUIDE_WIDTH * GUIDE_HEIGHT * GUIDE_WIDTH)
#define GUIDE_CELL 0.15
#define GUIDE_INTERVAL 3
/* The guide field goes by no more birds than this. */
#define WEIGHED_MAX 32768

/* Cubic metres a bird, for a spacing of 1 m. */
#define BIRD_VOLUME 2.0
/* The size of a flock of 4,000 starlings, for which lengths in the parameters are written. */
#define REFERENCE_SIZE 22.0
/* A turn sets out this many sizes from the flock's middle. */
#define TURN_REACH 2.0
/* The share of the picture's height that a near bird spans. */
#define NEAR_BIRD_SHARE 0.06
#define SKY_SHORT_SIDE 270.0
/* The sky's noise repeats after this many of its cells, as in sky.comp. */
#define CLOUD_PERIOD 64.0

static struct budget murmuration_budget(const double *values) {
	return (struct budget){
		.agents = 6e3, .pixels = 200e3, .agents_max = values[MURMURATION_population]};
}

static struct route_plan plan_route(const struct sim *sim) {
	const double *v = sim->values;
	double size = v[MURMURATION_spacing] * cbrt(BIRD_VOLUME * sim->agents / v[MURMURATION_flocks]);
	size = fmax(size, 4);
	/* Flocks that are smaller than their preset's keep closer, or the camera would lose them. */
	bool scaled = v[COMMON_agents] == 0 && v[MURMURATION_flocks] > 1;
	double closeness = scaled ? pow(sim->agents / v[MURMURATION_population], 0.25) : 1;
	return (struct route_plan){
		.speed = v[MURMURATION_speed],
		.turn_rate = radians(v[MURMURATION_turn_rate]),
		.roost_radius = closeness * v[MURMURATION_roost_radius],
		.altitude = 10 + size * (1.0 + 0.3 * v[MURMURATION_flocks]),
		.size = size,
	};
}

/* The grid is a table that rows of cells wind through, so it needs no bounds in space. */
static void choose_grid(struct murmuration_block *block, uint32_t agents) {
	uint32_t cells = 8192;
	while (cells < agents) {
		cells *= 2;
	}
	block->cell_mask = cells - 1;
	block->row_stride = (uint32_t)(1.4 * cbrt(cells)) | 1;
	block->plane_stride = block->row_stride * (uint32_t)(0.5 * cbrt(cells)) + block->row_stride / 2;
}

static bool has_zones(const struct murmuration *murmuration) {
	return murmuration->sim.values[MURMURATION_model] != 0;
}

static uint32_t sorted_cells(const struct murmuration *murmuration) {
	uint32_t cells = murmuration->block.cell_mask + 1;
	return has_zones(murmuration) ? grid_thinned_cells(cells) : cells;
}

static void get_programs(struct murmuration *murmuration) {
	struct sim *sim = &murmuration->sim;
	const char *model = has_zones(murmuration) ? "ZONES" : NULL;
	murmuration->programs.seed = sim_program(sim, "sim/murmuration/seed.comp", NULL);
	murmuration->programs.fly = sim_program(sim, "sim/murmuration/fly.comp", model);
	murmuration->programs.place = sim_program(sim, "sim/murmuration/place.comp", NULL);
	murmuration->programs.survey = sim_program(sim, "sim/murmuration/survey.comp", NULL);
	murmuration->programs.weigh = sim_program(sim, "sim/murmuration/weigh.comp", NULL);
	murmuration->programs.guide = sim_program(sim, "sim/murmuration/guide.comp", NULL);
	murmuration->programs.splat = sim_program(sim, "sim/murmuration/splat.comp", NULL);
	murmuration->programs.sky = sim_program(sim, "sim/murmuration/sky.comp", NULL);
	murmuration->programs.compose = sim_program(sim, "sim/murmuration/compose.comp", NULL);
}

static void murmuration_init(struct sim *sim) {
	struct murmuration *murmuration = (struct murmuration *)sim;
	struct pool *pool = &sim->pool;
	int flocks = (int)sim->values[MURMURATION_flocks];
	murmuration->agents = pool_buffer(pool, sizeof(struct bird) * sim->agents);
	murmuration->bodies = pool_buffer(pool, sizeof(struct bird) / 2 * sim->agents);
	murmuration->states = pool_buffer(pool, sizeof(struct bird) / 2 * sim->agents);
	murmuration->scene = pool_zeros(pool, sizeof(struct scene));
	murmuration->mass = pool_zeros(pool, sizeof(uint32_t[2][GUIDE_NODES]) * flocks);
	murmuration->guide =
		pool_volume(pool, GL_RGBA16F, GUIDE_WIDTH, GUIDE_HEIGHT, GUIDE_WIDTH * flocks);
	choose_grid(&murmuration->block, sim->agents);
	grid_init(&murmuration->grid, pool, sim->agents, sorted_cells(murmuration));

	double coarse = fmin(0.5, SKY_SHORT_SIDE / fmin(sim->width, sim->height));
	murmuration->sky_width = (int)ceil(sim->width * coarse);
	murmuration->sky_height = (int)ceil(sim->height * coarse);
	murmuration->sky = pool_texture(
		pool, GL_RGBA16F, murmuration->sky_width, murmuration->sky_height, GL_CLAMP_TO_EDGE);
	murmuration->sheet = pool_zeros(pool, sizeof(uint32_t) * sim->width * sim->height);
	murmuration->trails = pool_zeros(pool, sizeof(float) * sim->width * sim->height);
	murmuration->no_trails = pool_buffer(pool, sizeof(float));
	murmuration->noise = sim_noise_texture(sim);
	sim->afterimage = SIM_TRAIL_LIFETIMES * sim->values[MURMURATION_trails];
	get_programs(murmuration);
}

static void seed_scenery(struct murmuration *murmuration) {
	const struct sim *sim = &murmuration->sim;
	murmuration->orbit = 0;
	memset(murmuration->ripple_phases, 0, sizeof(murmuration->ripple_phases));
	struct route_plan plan = plan_route(sim);
	for (int i = 0; i < (int)sim->values[MURMURATION_flocks]; i++) {
		route_init(&murmuration->routes[i], &plan, random_bits(~sim->seed, i));
	}
	for (int i = 0; i < EDDIES; i++) {
		murmuration->eddy_phases[i] = TAU * random_unit(~sim->seed, 10 + i);
	}
	for (int i = 0; i < 2; i++) {
		murmuration->cloud_drift[i] = CLOUD_PERIOD * random_unit(~sim->seed, 20 + i);
	}
}

/* Each flock gets its route's velocity at even steps across it, later on one side. */
static void advance_routes(struct murmuration *murmuration, const struct route_plan *plan) {
	struct murmuration_block *block = &murmuration->block;
	const double *v = murmuration->sim.values;
	int flocks = (int)v[MURMURATION_flocks];
	double crossing =
		2 * TURN_REACH * plan->size / (v[MURMURATION_turn_speed] * pow(block->scale, 0.4));
	crossing = fmin(crossing, (ROUTE_HISTORY - 1) * SIM_DT);
	for (int flock = 0; flock < flocks; flock++) {
		struct route *route = &murmuration->routes[flock];
		route_step(route, plan);
		for (int i = 0; i < ROUTE_SAMPLES; i++) {
			struct route_point point = route_past(route, crossing * i / (ROUTE_SAMPLES - 1));
			memcpy(block->routes[flock][i], point.velocity, sizeof(point.velocity));
		}
		/* Several flocks keep stations side by side, at different heights. */
		float *station = block->stations[flock];
		double offset = flock - (flocks - 1) / 2.0;
		memcpy(station, route_past(route, crossing / 2).position, sizeof(float[3]));
		station[0] += (float)(1.3 * plan->size * offset);
		station[1] += (float)(flocks > 1 ? 0.4 * plan->size * (flock % 2 ? 1 : -1) : 0);
		station[2] += (float)(0.8 * plan->size * offset * (flock % 3 ? 1 : -1));
		station[3] = (float)route->front;
	}
}

/* Eddies are plane waves, from longer than the flock to a third of it, that turn and travel. */
static void advance_eddies(struct murmuration *murmuration) {
	double time = (double)murmuration->sim.steps * SIM_DT;
	double pace = pow(murmuration->block.scale, -0.45);
	for (int i = 0; i < EDDIES; i++) {
		uint64_t seed = random_bits(~murmuration->sim.seed, 30 + i);
		double wavenumber = 1.5 * pow(1.22, i);
		double bearing = 2.4 * i + TAU * random_curve(seed, time / 70);
		double *phase = &murmuration->eddy_phases[i];
		*phase = fmod(*phase + pace * 0.42 * sqrt(wavenumber) * SIM_DT, TAU);
		float *eddy = murmuration->block.eddies[i];
		eddy[0] = (float)(wavenumber * cos(bearing));
		eddy[1] = (float)(wavenumber * sin(bearing));
		eddy[2] = (float)*phase;
		eddy[3] = (float)(mix(0.4, 1.6, random_curve(seed + 1, time / 8)) / sqrt(wavenumber));
	}
}

/* Ripples start from beside the flock, and come and go. */
static void advance_ripples(struct murmuration *murmuration) {
	double time = (double)murmuration->sim.steps * SIM_DT;
	for (int i = 0; i < RIPPLES; i++) {
		uint64_t seed = random_bits(~murmuration->sim.seed, 40 + i);
		double bearing = TAU * (0.5 * i + random_curve(seed, time / 40));
		double *phase = &murmuration->ripple_phases[i];
		*phase = fmod(*phase + TAU * SIM_DT / (1.7 + 0.9 * i), TAU);
		float *ripple = murmuration->block.ripples[i];
		ripple[0] = (float)(1.6 * cos(bearing));
		ripple[1] = (float)(1.6 * sin(bearing));
		ripple[2] = (float)*phase;
		ripple[3] = (float)ease(2 * random_curve(seed + 1, time / 4 + 0.5 * i) - 0.5);
	}
}

static void advance_weather(struct murmuration *murmuration) {
	const double *v = murmuration->sim.values;
	double time = (double)murmuration->sim.steps * SIM_DT;
	double gust =
		v[MURMURATION_wind] * mix(0.5, 1.5, random_curve(murmuration->sim.seed, time / 4));
	/* Any more would blow the flock away. */
	gust = fmin(gust, 0.45 * v[MURMURATION_speed]);
	double way[2] = {
		cos(radians(v[MURMURATION_wind_angle])), sin(radians(v[MURMURATION_wind_angle]))};
	for (size_t i = 0; i < 2; i++) {
		double *drift = &murmuration->cloud_drift[i];
		*drift = fmod(*drift - way[i] * 0.006 * (1 + v[MURMURATION_wind]) * SIM_DT, CLOUD_PERIOD);
		murmuration->block.cloud_drift[i] = (float)*drift;
		murmuration->block.wind[2 * i] = (float)(gust * way[i]);
	}
}

static void write_block(struct murmuration *murmuration, uint32_t step) {
	struct sim *sim = &murmuration->sim;
	struct murmuration_block *block = &murmuration->block;
	const double *v = sim->values;
	struct route_plan plan = plan_route(sim);
	block->size = (float)plan.size;
	block->scale = (float)(plan.size / REFERENCE_SIZE);
	block->altitude = (float)plan.altitude;
	block->stand_off =
		(float)(2.4 * plan.roost_radius + 40 + plan.size * (2.3 + 0.8 * v[MURMURATION_flocks]));
	advance_routes(murmuration, &plan);
	advance_eddies(murmuration);
	advance_ripples(murmuration);
	advance_weather(murmuration);

	murmuration->orbit = fmod(murmuration->orbit + v[MURMURATION_orbit_speed] * SIM_DT, 360);
	block->orbit = (float)radians(murmuration->orbit + v[MURMURATION_orbit]);
	block->aspect = (float)(sim->world_width / sim->world_height);
	block->view = sim_view_edge(v[MURMURATION_perception_angle]);
	block->per_mass =
		(float)(v[MURMURATION_flocks] / (fmin(sim->agents, WEIGHED_MAX) * pow(GUIDE_CELL, 3)));
	block->agents = sim->agents;
	block->key = sim_step_key(sim);
	block->step = step;
	block->thinning = (struct grid_thinning){
		.parity = step % 2,
		.key = (uint32_t)random_bits(block->key, 1),
		.share_max = 1,
		.budget = MURMURATION_LOOK_BUDGET,
	};
	sim_write_block(sim, block);
}

/* Counts from 1, as seeding is step 0, and wraps without coming back to 0. */
static uint32_t step_number(const struct sim *sim) {
	/* A multiple of every period that the shaders take from it. */
	enum {
		CYCLE = 24000
	};
	return (uint32_t)(sim->steps % CYCLE) + 1;
}

static void bind_state(const struct murmuration *murmuration) {
	bind_storage(0, murmuration->agents);
	bind_storage(1, murmuration->bodies);
	bind_storage(2, murmuration->states);
	bind_storage(3, murmuration->scene);
	grid_bind(&murmuration->grid);
	bind_volume(0, murmuration->guide);
}

void murmuration_sort(struct murmuration *murmuration) {
	compute_barrier();
	bind_storage(3, murmuration->scene);
	compute_items(murmuration->programs.survey, 1, 1);
	grid_sort(&murmuration->grid, sorted_cells(murmuration), murmuration->programs.place,
		(GLuint[]){
			murmuration->agents, murmuration->bodies, murmuration->states, murmuration->scene});
}

static void update_guide(const struct murmuration *murmuration) {
	bind_storage(4, murmuration->mass);
	compute_pass(murmuration->programs.weigh, murmuration->sim.agents, GROUP_SIZE);
	bind_image(0, murmuration->guide, GL_RGBA16F);
	compute_pass(murmuration->programs.guide,
		GUIDE_NODES * (uint32_t)murmuration->sim.values[MURMURATION_flocks], GROUP_SIZE);
}

static void murmuration_seed(struct sim *sim) {
	struct murmuration *murmuration = (struct murmuration *)sim;
	seed_scenery(murmuration);
	write_block(murmuration, 0);
	bind_state(murmuration);
	compute_items(murmuration->programs.seed, sim->agents, GROUP_SIZE);
	murmuration_sort(murmuration);
	update_guide(murmuration);
}

static void murmuration_step(struct sim *sim) {
	struct murmuration *murmuration = (struct murmuration *)sim;
	write_block(murmuration, step_number(sim));
	bind_state(murmuration);
	compute_items(murmuration->programs.fly, sim->agents, GROUP_SIZE);
	murmuration_sort(murmuration);
	if (step_number(sim) % GUIDE_INTERVAL == 0) {
		update_guide(murmuration);
	}
}

static void murmuration_draw(struct sim *sim) {
	struct murmuration *murmuration = (struct murmuration *)sim;
	bind_storage(0, murmuration->agents);
	bind_storage(1, murmuration->sheet);
	bind_storage(3, murmuration->scene);
	GLuint splat = murmuration->programs.splat;
	uint32_t birds = sim->agents + FALCONS_MAX + SHOCKS_MAX;
	/* From outside the flock, nearly every bird is a dot. */
	double rows = sim->values[MURMURATION_camera] != 0 ? NEAR_BIRD_SHARE * sim->height : 1;
	compute_items(splat, birds * compute_teams(sim->pool.gpu, splat, birds, rows), GROUP_SIZE);
	bind_image(0, murmuration->sky, GL_RGBA16F);
	bind_texture(SIM_NOISE_UNIT, murmuration->noise);
	compute_pixels(murmuration->programs.sky, murmuration->sky_width, murmuration->sky_height);
	compute_barrier();
	bind_texture(1, murmuration->sky);
	bool trailing = sim->values[MURMURATION_trails] > 0;
	bind_storage(2, trailing ? murmuration->trails : murmuration->no_trails);
	glProgramUniform1i(murmuration->programs.compose, 0, murmuration->trailing);
	compute_pixels(murmuration->programs.compose, sim->width, sim->height);
	murmuration->trailing = trailing;
	sim->afterimage = SIM_TRAIL_LIFETIMES * sim->values[MURMURATION_trails];
	compute_barrier();
}

static void dump_bird(const struct sim *sim, FILE *file, const void *data) {
	(void)sim;
	const struct bird *bird = data;
	double speed = BIRD_SPEED_MAX / INT16_MAX;
	fprintf(file, "%.4f,%.4f,%.3f,%.3f,%.4f,%.3f,%u,0,%.1f\n", bird->position[0], bird->position[1],
		bird->velocity[0] * speed, bird->velocity[1] * speed, bird->position[2],
		bird->velocity[2] * speed, bird->id, bird->roll * BIRD_ROLL_MAX / INT16_MAX * 360 / TAU);
}

static void dump_falcon(const struct sim *sim, FILE *file, const void *data) {
	const struct falcon *falcon = data;
	fprintf(file, "%.4f,%.4f,%.3f,%.3f,%.4f,%.3f,%u,1,%.1f\n", falcon->position[0],
		falcon->position[1], falcon->velocity[0], falcon->velocity[1], falcon->position[2],
		falcon->velocity[2], sim->agents + falcon->id, falcon->roll * 360 / TAU);
}

static bool murmuration_dump(struct sim *sim, FILE *file) {
	const struct murmuration *murmuration = (const struct murmuration *)sim;
	return sim_dump_rows(
			   sim, file, murmuration->agents, sim->agents, sizeof(struct bird), dump_bird) &&
		sim_dump_rows(sim, file, murmuration->scene, (size_t)sim->values[MURMURATION_falcons],
			sizeof(struct falcon), dump_falcon);
}

static const struct param params[] = {
#define PARAM PARAM_ENTRY
#include "sim/murmuration/params.def"
#undef PARAM
};

static const struct macro_move moves[] = {
#include "sim/murmuration/macros.def"
};

const struct system murmuration_system = {
	.name = "murmuration",
	.palette = "afterglow",
	.params = params,
	.param_count = COUNT_OF(params),
	.moves = moves,
	.move_count = COUNT_OF(moves),
	.impl =
		&(const struct sim_impl){
			.size = sizeof(struct murmuration),
			.step_block_size = sizeof(struct murmuration_block),
			.agent_bytes = sizeof(struct bird),
			.dump_header = "x,y,vx,vy,z,vz,id,kind,roll",
			.budget = murmuration_budget,
			.init = murmuration_init,
			.seed = murmuration_seed,
			.step = murmuration_step,
			.draw = murmuration_draw,
			.dump = murmuration_dump,
		},
};
