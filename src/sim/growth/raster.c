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

enum {
	PASS_RAMP,
	PASS_BACKDROP,
	PASS_VERTICES,
	PASS_INDICES,
	PASS_FACES,
	PASS_LINES,
	PASS_LIGHTS,
};

static const struct pass_drawing faces = {
	.primitive = GL_TRIANGLES,
	.target = GL_R8,
	.samples = MULTISAMPLE_SAMPLES,
	.depth = PASS_DEPTH_WRITE,
	.inputs = {{3, GL_FLOAT}, {1, GL_UNSIGNED_SHORT, offsetof(struct mesh_vertex, level)}},
	.stride = sizeof(struct mesh_vertex),
};

static const struct pass_drawing lines = {
	.primitive = GL_LINES,
	.target = GL_R8,
	.samples = MULTISAMPLE_SAMPLES,
	.blend = PASS_BLEND_OVER,
	.depth = PASS_DEPTH_TEST,
	.inputs = {{3, GL_FLOAT}, {1, GL_UNSIGNED_SHORT, offsetof(struct mesh_vertex, level)},
		{2, GL_UNSIGNED_BYTE, offsetof(struct mesh_vertex, opacity)}},
	.stride = sizeof(struct mesh_vertex),
};

static const struct pass_drawing lights = {
	.primitive = GL_POINTS,
	.target = GL_R8,
	.samples = MULTISAMPLE_SAMPLES,
	.blend = PASS_BLEND_OVER,
	.depth = PASS_DEPTH_TEST,
	.inputs = {{4, GL_FLOAT}, {2, GL_FLOAT, offsetof(struct light_vertex, level)}},
	.stride = sizeof(struct light_vertex),
};

static const struct pass passes[] = {
	[PASS_RAMP] = {.path = "sim/growth/raster/ramp.comp", .defines = "RASTER"},
	[PASS_BACKDROP] = {.path = "sim/growth/raster/backdrop.comp",
		.defines = "RASTER",
		.reads = "Plant"},
	[PASS_VERTICES] = {.path = "sim/growth/raster/vertices.comp",
		.defines = "RASTER",
		.reads = "Previous Current Rings Wood Plant",
		.writes = "Vertices Lights Counts"},
	[PASS_INDICES] = {.path = "sim/growth/raster/indices.comp",
		.reads = "Rings Plant Vertices Starts",
		.writes = "Indices Outlines"},
	[PASS_FACES] = {.path = "sim/growth/raster/faces.frag",
		.vertex = "sim/growth/raster/faces.vert",
		.drawing = &faces},
	[PASS_LINES] = {.path = "sim/growth/raster/lines.frag",
		.vertex = "sim/growth/raster/lines.vert",
		.drawing = &lines},
	[PASS_LIGHTS] = {.path = "sim/growth/raster/lights.frag",
		.vertex = "sim/growth/raster/lights.vert",
		.drawing = &lights},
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
	return (struct budget){
		.agents = 18e3, .pixels = 32e3, .agents_max = values[GROWTH_population], .half_rate = true};
}

static void init(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	struct pool *pool = &sim->pool;
	size_t nodes = sim->capacity;
	/* The last vertex is the spare one that unused indices name. */
	growth->mesh_vertices = pool_buffer(pool, sizeof(struct mesh_vertex) * (nodes + 1));
	growth->light_vertices = pool_buffer(
		pool, sizeof(struct light_vertex) * growth_plan(sim->values, sim->capacity).tips);
	growth->indices = pool_buffer(pool, sizeof(uint32_t[INDICES_A_NODE]) * nodes);
	growth->outlines = pool_buffer(pool, sizeof(uint32_t[OUTLINES_A_NODE][2]) * nodes);
	raster_init(&sim->raster, pool, GL_R8);
	multisample_init(&growth->target, pool, sim->raster.width, sim->raster.height);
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
	bind_storage(STORAGE_VERTICES, growth->mesh_vertices);
	bind_storage(STORAGE_LIGHTS, growth->light_vertices);
	bind_storage(STORAGE_INDEX_PLACES, growth->scan.counts);
	compute_items(programs[PASS_RAMP], RAMP_SIZE, GROUP_SIZE);
	compute_pixels(programs[PASS_BACKDROP], sim->width, sim->height);
	compute_pass(programs[PASS_VERTICES], plan.nodes_max + 1 + plan.tips, GROUP_SIZE);
	scan_run(&growth->scan, plan.nodes_max);
	bind_storage(STORAGE_RINGS, growth->rings);
	bind_storage(STORAGE_OUTLINES, growth->outlines);
	bind_storage(STORAGE_INDICES, growth->indices);
	bind_storage(STORAGE_INDEX_PLACES, growth->scan.starts);
	compute_items(programs[PASS_INDICES], plan.nodes_max, GROUP_SIZE);
	draw_barrier();
}

static void draw_indexed(const struct growth *growth, int pass, GLuint indices, uint32_t a_node) {
	draw_pass(&passes[pass], growth->sim.raster_programs[pass],
		(struct draw){.buffer = growth->mesh_vertices,
			.indices = indices,
			.vertices = a_node * growth->block.plan.nodes_max});
}

static void draw(struct sim *sim) {
	const struct growth *growth = (const struct growth *)sim;
	run_compute_passes(growth);
	multisample_begin(&growth->target, (float)DETAIL_CLEAR);
	glLineWidth((float)LINE_QUAD_WIDTH);
	if (sim->values[GROWTH_style] == STYLE_WIRE) {
		draw_indexed(growth, PASS_LINES, growth->indices, INDICES_A_NODE);
	} else {
		draw_indexed(growth, PASS_FACES, growth->indices, INDICES_A_NODE);
		draw_indexed(growth, PASS_LINES, growth->outlines, 2 * OUTLINES_A_NODE);
	}
	draw_pass(&passes[PASS_LIGHTS], sim->raster_programs[PASS_LIGHTS],
		(struct draw){.buffer = growth->light_vertices, .vertices = growth->block.plan.tips});
	multisample_resolve(&growth->target, sim->raster.framebuffer);
}

const struct raster_impl growth_raster = {
	.budget = raster_budget,
	.passes = &pass_list,
	.init = init,
	.finish = finish,
	.draw = draw,
};
