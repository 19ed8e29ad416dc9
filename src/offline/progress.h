/* A progress line on standard error. It is shown only on a terminal, and only for long jobs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct progress {
	bool enabled;
	bool shown;
	int64_t total;
	int64_t started;
	int64_t due;
};

void progress_init(struct progress *progress, int64_t total);
void progress_update(struct progress *progress, int64_t done);
void progress_finish(struct progress *progress);
