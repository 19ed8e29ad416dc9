/* Allocates the flash limiter's buffers, and runs its passes in shaders/render/limiter. */
#include "render/limiter.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"
#include "render/limiter/constants.h"
#include "sim/raster.h"

/* The cells and the regions along the wall's short side. */
#define CELLS_SHORT_SIDE 27
#define REGIONS_SHORT_SIDE 6
/* The long side has at most this many times as many of each. */
#define ASPECT_MAX 8
/* A cell is measured at up to this many places a side, which is as fine as a coarse glow. */
#define CELL_SIDE_MAX 2
/* The history's pixels for each unit of the GPU's power. No deck of that power has more. */
#define HISTORY_PIXELS 2.1e6
/* record.comp seldom has work, so it starts few invocations: at most this many for each unit of
 * power, and one for every so many texels each way. */
#define RECORD_INVOCATIONS 12e3
#define RECORD_STRIDE_MIN 4
/* Seconds between the reports that are read back from the GPU. */
#define REPORT_INTERVAL 0.25
/* The limiter counts as acting for this many seconds after it has held any of the wall. */
#define ACTING_TIME 1.0

/* These units, sizes and bindings match the declarations in shaders/render/limiter/. */
#define HOLD_TEXTURE_UNIT 4
#define HISTORY_TEXTURE_UNIT 5
#define CELL_BYTES sizeof(float[12])
#define WINDOW_BYTES sizeof(uint32_t[MEASURES][12])
#define REGION_BYTES sizeof(uint32_t[MEASURES][12])
#define SAMPLE_BYTES sizeof(uint32_t[MEASURES][3])
#define STATE_BYTES sizeof(float[12])
/* The unit in which the shaders store ages, in seconds. */
#define AGE_UNIT (STORED_MAX / UINT16_MAX)

enum {
	STORAGE_CELLS,
	STORAGE_WINDOWS,
	STORAGE_STATE,
	STORAGE_REGIONS,
	STORAGE_SAMPLES,
	STORAGE_REPORT,
};

static const struct pass passes[] = {
	[LIMITER_MEASURE] = {.path = "render/limiter/measure.comp", .writes = "Cells"},
	[LIMITER_PATTERN] = {.path = "render/limiter/pattern.comp",
		.updates = "Regions Samples",
		.scattered = {{"pictures", 1.0 / MEASURES}, {"details", 1.0 / MEASURES}}},
	[LIMITER_WATCH] = {.path = "render/limiter/watch.comp",
		.reads = "Regions",
		.updates = "Cells Windows Decision",
		.writes = "Report"},
	[LIMITER_RECORD] = {.path = "render/limiter/record.comp",
		.rarely_uses = "pictures glows details ramps hold history"},
	[LIMITER_RECORD_RASTER] = {.path = "render/limiter/record.comp",
		.defines = "DECKS=1",
		.rarely_uses = "pictures details graded look hold history"},
	[LIMITER_RECORD_RASTER + 1] = {.path = "render/limiter/record.comp",
		.defines = "DECKS=2",
		.rarely_uses = "pictures details graded look hold history"},
};

static const struct pass_texture textures[] = {RASTER_DETAIL_TEXTURE, RASTER_RAMP_TEXTURE, {0}};

const struct pass_list limiter_passes = {
	.name = "limiter", .passes = passes, .count = COUNT_OF(passes), .textures = textures};

struct limiter_block {
	BLOCK_ALIGNED int32_t cells[2];
	int32_t regions[2], record_size[2], history_size[2];
	int32_t cell_side, first;
	float elapsed;
	int32_t measures;
};

static int parts_along(int side, int short_side, int parts) {
	return (int)round(parts * fmin((double)side / short_side, ASPECT_MAX));
}

static size_t region_count(const struct limiter *limiter) {
	return (size_t)limiter->region_columns * (size_t)limiter->region_rows;
}

void limiter_init(struct limiter *limiter, struct gpu *gpu, int width, int height) {
	int short_side = width < height ? width : height;
	double scale = fmin(1, sqrt(HISTORY_PIXELS * gpu->caps.power / width / height));
	*limiter = (struct limiter){
		.columns = parts_along(width, short_side, CELLS_SHORT_SIDE),
		.rows = parts_along(height, short_side, CELLS_SHORT_SIDE),
		.cell_side = (int)fmin(divide_up(short_side, CELLS_SHORT_SIDE), CELL_SIDE_MAX),
		.region_columns = parts_along(width, short_side, REGIONS_SHORT_SIDE),
		.region_rows = parts_along(height, short_side, REGIONS_SHORT_SIDE),
		.history_width = (int)fmin(ceil(scale * width), gpu->caps.texture_side),
		.history_height = (int)fmin(ceil(scale * height), gpu->caps.texture_side),
	};
	struct pool *pool = &limiter->pool;
	pool_init(pool, gpu);
	limiter->hold =
		pool_texture(pool, GL_RGBA16F, limiter->columns, limiter->rows, GL_CLAMP_TO_EDGE);
	limiter->history = pool_texture(
		pool, GL_RGBA16F, limiter->history_width, limiter->history_height, GL_CLAMP_TO_EDGE);
	size_t cells = (size_t)limiter->columns * (size_t)limiter->rows;
	limiter->block = pool_block(pool, sizeof(struct limiter_block));
	limiter->cells = pool_buffer(pool, CELL_BYTES * cells);
	/* There is a tile for each cell, and fewer than half as many wider windows. */
	limiter->windows = pool_buffer(pool, WINDOW_BYTES * (cells + cells / 2));
	limiter->regions = pool_buffer(pool, REGION_BYTES * region_count(limiter));
	limiter->samples = pool_buffer(pool, SAMPLE_BYTES * SAMPLES * region_count(limiter));
	limiter->state = pool_zeros(pool, STATE_BYTES);
	memory_barrier(GL_UNIFORM_BARRIER_BIT);
	limiter->no_report = pool_buffer(pool, sizeof(float));
	if (!gpu->failed && !readback_init(&limiter->report, gpu, sizeof(float))) {
		gpu->failed = true;
	}
	limiter->programs = programs_get(gpu, &limiter_passes, 0);
}

void limiter_finish(struct limiter *limiter) {
	readback_finish(&limiter->report, limiter->pool.gpu);
	pool_finish(&limiter->pool);
}

void limiter_measure(struct limiter *limiter, double elapsed, int width, int height) {
	double due = clamp(elapsed, 0, STORED_MAX) + limiter->uncounted;
	double counted = AGE_UNIT * floor(due / AGE_UNIT);
	limiter->uncounted = due - counted;
	limiter->since_report += counted;
	struct limiter_block block = {
		.cells = {limiter->columns, limiter->rows},
		.regions = {limiter->region_columns, limiter->region_rows},
		.record_size = {(int32_t)fmin(width, limiter->history_width),
			(int32_t)fmin(height, limiter->history_height)},
		.history_size = {limiter->history_width, limiter->history_height},
		.cell_side = limiter->cell_side,
		.first = !limiter->running,
		.elapsed = (float)counted,
		.measures = MEASURES,
	};
	limiter->running = true;
	buffer_write(limiter->block, &block, sizeof(block));
	bind_block(BLOCK_STEP, limiter->block);
	bind_storage(STORAGE_CELLS, limiter->cells);
	compute_pixels(limiter->programs[LIMITER_MEASURE], limiter->columns, limiter->rows);
}

void limiter_watch(struct limiter *limiter) {
	bind_texture(HOLD_TEXTURE_UNIT, limiter->hold);
	bind_storage(STORAGE_REGIONS, limiter->regions);
	bind_storage(STORAGE_SAMPLES, limiter->samples);
	compute_pass(limiter->programs[LIMITER_PATTERN],
		MEASURES * SAMPLES * (uint32_t)region_count(limiter), GROUP_SIZE);

	bind_storage(STORAGE_WINDOWS, limiter->windows);
	bind_storage(STORAGE_STATE, limiter->state);
	bind_storage(
		STORAGE_REPORT, limiter->report_wanted ? limiter->report.buffer : limiter->no_report);
	bind_image(0, limiter->hold, GL_RGBA16F);
	compute_items(limiter->programs[LIMITER_WATCH], 1, 1);
	memory_barrier(
		GL_UNIFORM_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
	if (limiter->report_wanted) {
		readback_start_storage(&limiter->report);
		limiter->report_wanted = false;
		limiter->since_report = 0;
	}
}

void limiter_record(struct limiter *limiter, enum limiter_pass pass, int width, int height) {
	limiter_bind(limiter);
	bind_image(0, limiter->history, GL_RGBA16F);
	double scale = fmin(1.0 / RECORD_STRIDE_MIN,
		sqrt(RECORD_INVOCATIONS * limiter->pool.gpu->caps.power / width / height));
	compute_pixels(limiter->programs[pass], scale_side(width, scale), scale_side(height, scale));
	compute_barrier();
}

void limiter_skip(struct limiter *limiter) {
	if (limiter->running) {
		limiter->running = false;
		pool_clear(&limiter->pool);
		memory_barrier(GL_UNIFORM_BARRIER_BIT);
	}
}

void limiter_bind(const struct limiter *limiter) {
	bind_block(BLOCK_STEP, limiter->state);
	bind_texture(HOLD_TEXTURE_UNIT, limiter->hold);
	bind_texture(HISTORY_TEXTURE_UNIT, limiter->history);
}

bool limiter_poll(struct limiter *limiter) {
	if (readback_ready(&limiter->report)) {
		const float *since_held = readback_map(&limiter->report);
		if (since_held) {
			limiter->acting = *since_held < ACTING_TIME;
			readback_unmap(&limiter->report);
		}
	}
	limiter->acting &= limiter->running;
	limiter->report_wanted = !limiter->report.fence && limiter->since_report >= REPORT_INTERVAL;
	return limiter->acting;
}
