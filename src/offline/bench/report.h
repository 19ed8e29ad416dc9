/* Prints the results of `throng bench`, as a table or as JSON. */
#pragma once

#include <jansson.h>

#include "player/deck/profile.h"

/* Times in milliseconds. The first four are means. */
struct bench_timings {
	double step, draw, present, frame, frame_p99, frame_max;
};

struct bench_result {
	const char *preset;
	int width, height; /* of the output */
	size_t gpu_bytes;
	struct bench_timings ms;
	const struct deck_profile *deck_profile;
};

/* Sorts the values, and returns the least that `share` of them do not exceed. */
double bench_quantile(double *values, int count, double share);

/* Prints the object as one line, and frees it. False if it is NULL or could not be written. */
bool bench_print_object(json_t *object);

/* Prints the result as one line. False if it could not be written. */
bool bench_print_json(const struct bench_result *result);

void bench_print_heading(void);
void bench_print_row(const struct bench_result *result);
/* Prints a table of the passes, and the frame's totals. */
void bench_print_passes(const struct bench_result *result);
