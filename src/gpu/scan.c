#include "gpu/scan.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The counts that one group handles, as in gpu/scan.glsl. */
#define BLOCK (GROUP_SIZE * 8)
/* As there: so few blocks are summed again by each group, which saves a pass and a barrier. */
#define FEW_BLOCKS 12

void scan_init(struct scan *scan, struct pool *pool, uint32_t capacity) {
	/* Whole blocks, so that the shaders need no bounds checks. */
	size_t blocks = divide_up(capacity + 1, BLOCK);
	scan->counts = pool_zeros(pool, blocks * BLOCK * sizeof(uint32_t));
	scan->starts = pool_buffer(pool, blocks * BLOCK * sizeof(uint32_t));
	scan->totals = pool_buffer(pool, blocks * sizeof(uint32_t));
	scan->total_program = program_get(pool->gpu, "gpu/scan_total.comp", NULL);
	scan->spread_program = program_get(pool->gpu, "gpu/scan_spread.comp", NULL);
}

void scan_run(const struct scan *scan, uint32_t count) {
	bind_storage(0, scan->counts);
	bind_storage(1, scan->starts);
	bind_storage(2, scan->totals);
	if (count >= FEW_BLOCKS * BLOCK) {
		compute_pass(scan->total_program, count, BLOCK);
	}
	compute_pass(scan->spread_program, count + 1, BLOCK);
}
