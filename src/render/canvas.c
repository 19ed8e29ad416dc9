/* Allocates and binds the image that a system draws into, and runs its exposure meter. */
#include "render/canvas.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"
#include "gpu/transfer.h"
#include "render/constants.h"
#include "sim/system.h"

#define PALETTE_TEXTURE_UNIT 7
/* The meter's previous reading and its latest. */
#define EXPOSURE_BYTES sizeof(float[2])

static const struct param common_params[] = {
#define PARAM PARAM_ENTRY
#include "sim/common.def"
#undef PARAM
};

static const struct pass meter_passes[] = {
	{.path = "render/meter.comp", .updates = "Exposure", .scattered = {{"picture", METER_SAMPLES}}},
	{.path = "render/meter.comp",
		.defines = "RASTER",
		.updates = "Exposure",
		.scattered = {{"picture", METER_SAMPLES}, {"detail", METER_SAMPLES}}},
};

static const struct pass_texture textures[] = {RASTER_DETAIL_TEXTURE, RASTER_RAMP_TEXTURE, {0}};

const struct pass_list canvas_passes = {
	.name = "canvas",
	.passes = meter_passes,
	.count = COUNT_OF(meter_passes),
	.textures = textures,
	.params = common_params,
	.param_count = COUNT_OF(common_params),
	.includes = {&glow_passes},
};

struct canvas_block {
	BLOCK_ALIGNED int32_t size[2];
	struct canvas_frame frame;
	float detail_size[2], detail_to_clip[2];
};

void canvas_init_raster(struct canvas *canvas, struct gpu *gpu, int width, int height) {
	*canvas = (struct canvas){.width = width, .height = height};
	struct pool *pool = &canvas->pool;
	pool_init(pool, gpu);
	canvas->palette = pool_texture(pool, GL_RGBA16F, PALETTE_SIZE, 1, GL_CLAMP_TO_EDGE);
	glow_init(&canvas->glow, pool, width, height);
	canvas->block = pool_block(pool, sizeof(struct canvas_block));
	canvas->exposure = pool_zeros(pool, EXPOSURE_BYTES);
	memory_barrier(GL_UNIFORM_BARRIER_BIT);
	canvas->meter_programs = programs_get(gpu, &canvas_passes, 0);
}

void canvas_init(struct canvas *canvas, struct gpu *gpu, int width, int height) {
	canvas_init_raster(canvas, gpu, width, height);
	canvas->picture = pool_texture(&canvas->pool, GL_RGBA16F, width, height, GL_CLAMP_TO_EDGE);
}

void canvas_use_raster(struct canvas *canvas, const struct raster *raster) {
	canvas->raster = *raster;
	canvas->picture = raster->soft;
	canvas->width = raster->soft_width;
	canvas->height = raster->soft_height;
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
	float width = (float)fmax(canvas->raster.width, 1);
	float height = (float)fmax(canvas->raster.height, 1);
	struct canvas_block block = {
		{canvas->width, canvas->height}, frame, {width, height}, {2 / width, 2 / height}};
	canvas->exposure_progress = frame.exposure_progress;
	buffer_write(canvas->block, &block, sizeof(block));
	bind_block(BLOCK_CANVAS, canvas->block);
	bind_block(BLOCK_EXPOSURE, canvas->exposure);
	bind_texture(PALETTE_TEXTURE_UNIT, canvas->palette);
	bind_image(CANVAS_IMAGE_UNIT, canvas->picture, GL_RGBA16F);
}

void canvas_meter(struct canvas *canvas, float weight) {
	GLuint exposed = canvas->raster.exposed;
	GLuint program = canvas->meter_programs[canvas->raster.detail && !exposed];
	bind_texture(0, exposed ? exposed : canvas->picture);
	bind_texture(1, canvas->raster.detail);
	bind_texture(2, canvas->raster.ramp);
	bind_storage(0, canvas->exposure);
	glProgramUniform2f(program, 0, weight, canvas->exposure_progress);
	compute_items(program, 1, 1);
	memory_barrier(GL_UNIFORM_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

void canvas_reset_meter(struct canvas *canvas) {
	pool_clear(&canvas->pool);
	memory_barrier(GL_UNIFORM_BARRIER_BIT);
}

void canvas_copy_meter(struct canvas *canvas, const struct canvas *from) {
	transfer_buffer(canvas->exposure, from->exposure, EXPOSURE_BYTES);
}

void canvas_update_glow(struct canvas *canvas) {
	glow_update(&canvas->glow, canvas->picture, &canvas->raster);
}

struct mix_input canvas_mix_input(const struct canvas *canvas) {
	return (struct mix_input){canvas->picture, canvas->width, canvas->height, &canvas->glow,
		.brightness = 1, .raster = canvas->raster};
}
