#include "offline/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

#define INTERVAL (250 * NS_PER_MS)
#define ERASE_TO_END "\033[K"

struct progress progress_start(int64_t total) {
	int64_t now = clock_now();
	return (struct progress){
		.enabled = isatty(STDERR_FILENO), .total = total, .started = now, .due = now + INTERVAL};
}

void progress_update(struct progress *progress, int64_t done) {
	int64_t now = clock_now();
	if (!progress->enabled || now < progress->due) {
		return;
	}
	double share = (double)done / (double)progress->total;
	int64_t left = llround(ns_to_seconds(now - progress->started) * (1 - share) / share);
	/* The cursor is left at the start of the line, so that a message overwrites it. */
	fprintf(stderr,
		"frame %" PRId64 " of %" PRId64 ", %d%%, %" PRId64 ":%02d left" ERASE_TO_END "\r", done,
		progress->total, (int)(100 * share), left / 60, (int)(left % 60));
	progress->shown = true;
	progress->due = now + INTERVAL;
}

void progress_finish(struct progress *progress) {
	if (progress->shown) {
		fputs(ERASE_TO_END, stderr);
	}
}
