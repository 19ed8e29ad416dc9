/* Owns the buffers of the prefix sum, and runs its two passes. */
#include "gpu/scan.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

enum {
	PASS_TOTAL,
	PASS_STARTS,
};

static const struct pass passes[] = {
	[PASS_TOTAL] = {.path = "gpu/scan_total.comp", .reads = "Counts", .writes = "Totals"},
	[PASS_STARTS] = {.path = "gpu/scan_starts.comp", .reads = "Counts Totals", .writes = "Starts"},
};

const struct pass_list scan_passes = {.name = "scan", .passes = passes, .count = COUNT_OF(passes)};

void scan_init(struct prefix_scan *scan, struct pool *pool, uint32_t capacity) {
	/* The buffers hold whole blocks, so that the shaders need no bounds checks. */
	size_t blocks = divide_up(capacity + 1, SCAN_BLOCK);
	scan->bytes = blocks * SCAN_BLOCK * sizeof(uint32_t);
	scan->counts = pool_zeros(pool, scan->bytes);
	scan->starts = pool_buffer(pool, scan->bytes);
	scan->totals = pool_buffer(pool, blocks * sizeof(uint32_t));
	scan->programs = programs_get(pool->gpu, &scan_passes, 0);
}

void scan_run(const struct prefix_scan *scan, uint32_t count) {
	bind_storage(0, scan->counts);
	bind_storage(1, scan->starts);
	bind_storage(2, scan->totals);
	if (count >= SCAN_FEW_BLOCKS * SCAN_BLOCK) {
		compute_pass(scan->programs[PASS_TOTAL], count, SCAN_BLOCK);
	}
	compute_pass(scan->programs[PASS_STARTS], count + 1, SCAN_BLOCK);
}
