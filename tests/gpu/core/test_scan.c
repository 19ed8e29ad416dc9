/* Checks the prefix sum against a sum on the CPU, and checks dispatches of very many groups. */
#include "fixture.h"
#include "gpu/scan.h"

/* The counts past `count` are not zero here, as happens when a grid shrinks. */
static void check_sum(uint32_t capacity, uint32_t count) {
	struct pool own;
	struct prefix_scan scan;
	pool_init(&own, gpu);
	scan_init(&scan, &own, capacity);
	uint32_t *counts = scratch(sizeof(uint32_t) * (capacity + 1));
	for (uint32_t i = 0; i < capacity; i++) {
		uint64_t bits = random_bits(count, i);
		counts[i] = bits % 3 == 0 ? 0 : bits >> 54;
	}
	upload(scan.counts, counts, sizeof(uint32_t) * capacity);
	scan_run(&scan, count);
	const uint32_t *starts = download(scan.starts, sizeof(uint32_t) * (count + 1));
	pool_finish(&own);
	uint32_t sum = 0;
	for (uint32_t i = 0; i <= count; sum += counts[i++]) {
		if (starts[i] != sum) {
			fail_msg("start %u of %u is %u, not %u", i, count, starts[i], sum);
		}
	}
}

TEST(sums_are_right_at_awkward_sizes) {
	static const uint32_t sizes[] = {0, 1, 2, 7, 8, 9, 127, 128, 129, SCAN_BLOCK - 1, SCAN_BLOCK,
		SCAN_BLOCK + 1, 2 * SCAN_BLOCK - 1, 2 * SCAN_BLOCK, SCAN_FEW_BLOCKS * SCAN_BLOCK - 1,
		SCAN_FEW_BLOCKS * SCAN_BLOCK, 256 * SCAN_BLOCK - 1, 256 * SCAN_BLOCK, 257 * SCAN_BLOCK + 1,
		600 * SCAN_BLOCK + 77};
	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		check_sum(sizes[i], sizes[i]);
	}
}

TEST(counts_past_the_end_are_left_out) {
	static const uint32_t sizes[] = {0, 5, SCAN_BLOCK - 1, SCAN_BLOCK, 3 * SCAN_BLOCK + 1};
	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		check_sum(5 * SCAN_BLOCK, sizes[i]);
	}
}

TEST(more_groups_than_one_axis_holds_each_run_once) {
	static const uint32_t sizes[] = {1, 65535, 65536, 65537, 131071};
	GLuint program = probe("visit.comp", NULL, NULL);
	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		/* Rows are equally long, so a few more groups may run than were asked for. */
		size_t bytes = sizeof(uint32_t) * (sizes[i] + 4);
		GLuint buffer = pool_zeros(&pool, bytes);
		bind_storage(0, buffer);
		compute_items(program, sizes[i] * GROUP_SIZE - 3, GROUP_SIZE);
		const uint32_t *visits = download(buffer, bytes);
		for (uint32_t group = 0; group < sizes[i]; group++) {
			assert_int_equal(visits[group], (group + 1) * GROUP_SIZE - 1);
		}
		assert_int_equal(visits[sizes[i] + 3], 0);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(sums_are_right_at_awkward_sizes),
		GPU_TEST(counts_past_the_end_are_left_out),
		GPU_TEST(more_groups_than_one_axis_holds_each_run_once),
	};
	return RUN_GPU_TESTS(tests);
}
