#include "gpu/scan.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The counts that one group handles, as in gpu/scan.glsl. */
#define BLOCK (GROUP_SIZE * 8)
/* As there: so few blocks are summed again by each group, which saves a pass and a barrier. */
#define FEW_BLOCKS 12

enum {
	PASS_TOTAL,
	PASS_SPREAD,
};

static const struct pass passes[] = {
	[PASS_TOTAL] = {.path = "gpu/scan_total.comp", .reads = "Counts", .updates = "Totals"},
	[PASS_SPREAD] = {.path = "gpu/scan_spread.comp", .reads = "Counts Totals", .writes = "Starts"},
};

const struct pass_list scan_passes = {.name = "scan", .passes = passes, .count = COUNT_OF(passes)};

void scan_init(struct scan *scan, struct pool *pool, uint32_t capacity) {
	/* Whole blocks, so that the shaders need no bounds checks. */
	size_t blocks = divide_up(capacity + 1, BLOCK);
	scan->bytes = blocks * BLOCK * sizeof(uint32_t);
	scan->counts = pool_zeros(pool, scan->bytes);
	scan->starts = pool_buffer(pool, scan->bytes);
	scan->totals = pool_buffer(pool, blocks * sizeof(uint32_t));
	scan->programs = programs_get(pool->gpu, &scan_passes, 0);
}

void scan_run(const struct scan *scan, uint32_t count) {
	bind_storage(0, scan->counts);
	bind_storage(1, scan->starts);
	bind_storage(2, scan->totals);
	if (count >= FEW_BLOCKS * BLOCK) {
		compute_pass(scan->programs[PASS_TOTAL], count, BLOCK);
	}
	compute_pass(scan->programs[PASS_SPREAD], count + 1, BLOCK);
}
