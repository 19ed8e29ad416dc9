/* What `throng bench` prints. */
#pragma once

#include "player/census.h"

/* In ms. */
struct bench_timings {
	double step, draw, present, frame, frame_p99, frame_max;
};

struct bench_result {
	const char *preset;
	int width, height; /* of the output */
	size_t gpu_bytes;
	struct bench_timings ms;
	const struct census *census;
};

/* One line. False if it could not be written. */
bool bench_print_json(const struct bench_result *result);

void bench_print_heading(void);
void bench_print_row(const struct bench_result *result);
/* A table of the passes, and the frame's totals. */
void bench_print_passes(const struct bench_result *result);

/* The most memory that this process has held, or 0 if the kernel does not say. */
size_t bench_peak_memory(void);
