/* Allocates for growth's raster path, and runs the passes of shaders/sim/growth/raster/. */
#include "sim/growth/raster.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/draw.h"
#include "sim/growth/plan.h"
#include "sim/growth/state.h"
#include "sim/textures.h"

/* The value of the parameter `style` that draws every edge. */
#define STYLE_WIRE 1
/* Below this effort a plant is faint and nearly still, and is drawn only once in so many steps. */
#define EFFORT_FAINT 0.1
#define FAINT_STEPS 6

enum part {
	PART_FACES,
	PART_LINES,
	PART_POLYPS,
	PART_LIGHTS,
	PART_COUNT,
};

enum {
	PASS_CAMERA,
	PASS_RAMP,
	PASS_BACKDROP,
	PASS_VERTICES,
	PASS_LIGHT_VERTICES,
	PASS_INDICES,
	/* The drawn passes follow from each of these two, in the order of `enum part`. */
	PASS_MULTISAMPLED,
	PASS_SINGLE_SAMPLE = PASS_MULTISAMPLED + PART_COUNT,
};

#define MESH_INPUT(components, type, member) \
	{ components, type, offsetof(struct mesh_vertex, member) }
#define MESH_INPUTS \
	MESH_INPUT(2, GL_FLOAT, at), MESH_INPUT(1, GL_UNSIGNED_SHORT, depth), \
		MESH_INPUT(3, GL_UNSIGNED_BYTE, shade)
#define LIGHT_INPUT(member) \
	{ 2, GL_FLOAT, offsetof(struct light_vertex, member) }

/* The faces write the depth, and every other part is blended over them. */
#define DRAWN_PASS(name, kind, sample_count, element, ...) \
	{ \
		.path = "sim/growth/raster/" name ".frag", .vertex = "sim/growth/raster/" name ".vert", \
		.drawing = &(const struct pass_drawing) { \
			.primitive = (kind), .target = GL_R8, .samples = (sample_count), \
			.blend = (kind) == GL_TRIANGLES ? PASS_BLEND_NONE : PASS_BLEND_OVER, \
			.depth = (kind) == GL_TRIANGLES ? PASS_DEPTH_WRITE : PASS_DEPTH_TEST, \
			.inputs = {__VA_ARGS__}, .stride = sizeof(struct element) \
		} \
	}
#define DRAWN_PASSES(samples) \
	DRAWN_PASS("faces", GL_TRIANGLES, samples, mesh_vertex, MESH_INPUTS), \
		DRAWN_PASS("lines", GL_LINES, samples, mesh_vertex, MESH_INPUTS), \
		DRAWN_PASS("polyps", GL_POINTS, samples, mesh_vertex, MESH_INPUTS, \
			MESH_INPUT(2, GL_BYTE, polyp)), \
		DRAWN_PASS("lights", GL_POINTS, samples, light_vertex, LIGHT_INPUT(at), \
			LIGHT_INPUT(depth), LIGHT_INPUT(level))

static const struct pass passes[] = {
	[PASS_CAMERA] = {.path = "sim/growth/raster/camera.comp",
		.defines = "RASTER",
		.reads = "Plant",
		.writes = "Camera"},
	[PASS_RAMP] = {.path = "sim/growth/raster/ramp.comp", .defines = "RASTER"},
	[PASS_BACKDROP] = {.path = "sim/growth/raster/backdrop.comp", .defines = "RASTER"},
	[PASS_VERTICES] = {.path = "sim/growth/raster/vertices.comp",
		.defines = "RASTER",
		.reads = "Previous Current Rings Wood Plant",
		.writes = "Vertices Counts"},
	[PASS_LIGHT_VERTICES] = {.path = "sim/growth/raster/light_vertices.comp",
		.defines = "RASTER",
		.reads = "Previous Current Rings Wood Plant",
		.writes = "Lights",
		/* Only a mesh that has no tips needs its rings here. */
		.scattered = {{"Previous", 1}, {"Current", 1}, {"Rings", 0.01}, {"Wood", 1}}},
	[PASS_INDICES] = {.path = "sim/growth/raster/indices.comp",
		.reads = "Rings Plant Vertices Starts",
		.writes = "Indices Outlines"},
	[PASS_MULTISAMPLED] = DRAWN_PASSES(MULTISAMPLE_SAMPLES),
	[PASS_SINGLE_SAMPLE] = DRAWN_PASSES(0),
};

static const struct pass_texture textures[] = {
	{"sky", .power_of_two = true},
	{"ramp_image", .power_of_two = true},
	SIM_PALETTE_TEXTURE,
	{0},
};

static const struct pass_list pass_list = {
	.name = "growth_raster",
	.passes = passes,
	.count = COUNT_OF(passes),
	.params = growth_params,
	.param_count = GROWTH_PARAM_COUNT,
	.textures = textures,
};

static struct budget raster_budget(const double *values) {
	/* A mesh that grows at its rim takes one more pass over the nodes, and most nodes move. */
	return (struct budget){.agents = values[GROWTH_source] == 0 ? 18e3 : 14e3,
		.pixels = 26e3,
		.agents_max = values[GROWTH_population],
		.half_rate = true};
}

static void init(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	struct pool *pool = &sim->pool;
	size_t nodes = sim->capacity;
	growth->camera = pool_buffer(pool, CAMERA_BYTES);
	/* The last vertex is the spare one that unused indices name. */
	growth->mesh_vertices = pool_buffer(pool, sizeof(struct mesh_vertex) * (nodes + 1));
	growth->light_vertices = pool_buffer(
		pool, sizeof(struct light_vertex) * growth_plan(sim->values, sim->capacity).tips);
	growth->indices = pool_buffer(pool, sizeof(uint32_t[INDICES_A_NODE]) * nodes);
	growth->outlines = pool_buffer(pool, sizeof(uint32_t[OUTLINES_A_NODE][2]) * nodes);
	raster_init(&sim->raster, pool, GL_R8);
	multisample_init(
		&growth->target, pool->gpu, sim->raster.detail, sim->raster.width, sim->raster.height);
}

static void finish(struct sim *sim) {
	multisample_finish(&((struct growth *)sim)->target);
}

/* Fills the ramp and the canvas, and the buffers that the mesh is drawn from. */
static void run_compute_passes(const struct growth *growth) {
	const struct sim *sim = &growth->sim;
	const GLuint *programs = sim->raster_programs;
	struct growth_plan plan = growth->block.plan;
	growth_bind_state(growth);
	bind_storage(STORAGE_CAMERA, growth->camera);
	compute_items(programs[PASS_CAMERA], 1, GROUP_SIZE);
	memory_barrier(GL_UNIFORM_BARRIER_BIT);
	bind_block(BLOCK_CAMERA, growth->camera);
	bind_storage(STORAGE_VERTICES, growth->mesh_vertices);
	bind_storage(STORAGE_LIGHTS, growth->light_vertices);
	bind_storage(STORAGE_INDEX_PLACES, growth->scan.counts);
	compute_items(programs[PASS_RAMP], RAMP_SIZE, GROUP_SIZE);
	compute_pixels(programs[PASS_BACKDROP], sim->width, sim->height);
	compute_pass(programs[PASS_LIGHT_VERTICES], plan.tips, GROUP_SIZE);
	bind_texture(0, sim->raster.soft);
	compute_pass(programs[PASS_VERTICES], plan.nodes_max + 1, GROUP_SIZE);
	scan_run(&growth->scan, plan.nodes_max);
	bind_storage(STORAGE_RINGS, growth->rings);
	bind_storage(STORAGE_OUTLINES, growth->outlines);
	bind_storage(STORAGE_INDICES, growth->indices);
	bind_storage(STORAGE_INDEX_PLACES, growth->scan.starts);
	compute_items(programs[PASS_INDICES], plan.nodes_max, GROUP_SIZE);
	draw_barrier();
}

/* How many of the first nodes may have polyps in this frame: see polyp.glsl. */
static uint32_t polyp_count(const struct growth *growth) {
	const double *values = growth->sim.values;
	bool has_polyps = values[GROWTH_source] != 0 || values[GROWTH_turgor] < CLOSED_TURGOR ||
		values[GROWTH_girth] > POLYP_GIRTH_MIN;
	double share = fmin((1 + POLYPS_CLOSING) * growth->sim.effort, 1);
	return has_polyps ? (uint32_t)ceil(share * growth->block.plan.nodes_max) : 0;
}

static void draw_part(
	const struct sim *sim, int pass, GLuint buffer, GLuint indices, uint32_t vertices) {
	draw_pass(&passes[pass], sim->raster_programs[pass],
		(struct draw){.buffer = buffer, .indices = indices, .vertices = vertices});
}

/* `first` is the first of the drawn passes for the target that is bound. */
static void draw_parts(const struct growth *growth, int first) {
	const struct sim *sim = &growth->sim;
	GLuint mesh = growth->mesh_vertices;
	uint32_t nodes = growth->block.plan.nodes_max;
	glLineWidth((float)LINE_WIDTH);
	if (sim->values[GROWTH_style] == STYLE_WIRE) {
		draw_part(sim, first + PART_LINES, mesh, growth->indices, INDICES_A_NODE * nodes);
	} else {
		draw_part(sim, first + PART_FACES, mesh, growth->indices, INDICES_A_NODE * nodes);
		draw_part(sim, first + PART_LINES, mesh, growth->outlines, 2 * OUTLINES_A_NODE * nodes);
		draw_part(sim, first + PART_POLYPS, mesh, 0, polyp_count(growth));
	}
	draw_part(sim, first + PART_LIGHTS, growth->light_vertices, 0, growth->block.plan.tips);
}

/*
 * A Raspberry Pi cannot afford to store the samples while it draws a second deck, so a fade does
 * without them. The outlines still keep the edges smooth.
 */
static void draw(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	if (sim->effort < EFFORT_FAINT && growth->has_picture &&
		sim->steps - growth->drawn_step < FAINT_STEPS) {
		return;
	}
	bool multisampled = sim->effort == 1;
	run_compute_passes(growth);
	multisample_begin(&growth->target, multisampled, (float)DETAIL_CLEAR);
	draw_parts(growth, multisampled ? PASS_MULTISAMPLED : PASS_SINGLE_SAMPLE);
	multisample_end(&growth->target, multisampled);
	growth->has_picture = true;
	growth->drawn_step = sim->steps;
}

const struct raster_impl growth_raster = {
	.budget = raster_budget,
	.passes = &pass_list,
	.init = init,
	.finish = finish,
	.draw = draw,
};
