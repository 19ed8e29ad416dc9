/* A progress line on standard error. It is shown only on a terminal, and only for long jobs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct progress {
	bool enabled;
	bool shown;
	int64_t total; /* frames */
	int64_t started, due; /* when the job began, and when the line is next written */
};

struct progress progress_start(int64_t total);
void progress_update(struct progress *progress, int64_t done);
void progress_finish(struct progress *progress);
