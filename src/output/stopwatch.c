#include "output/stopwatch.h"

#include "base/clock.h"
#include "base/maths.h"

/* Checks start at this share of the last frame's time, and come at this share of the time gone. */
#define FIRST_CHECK 0.85
#define CHECK_INTERVAL 0.06
#define CHECK_INTERVAL_MIN (NS_PER_MS / 4.0)
/* So that one very long frame does not make the next ones seem long. */
#define FIRST_CHECK_MAX (10.0 * NS_PER_MS)

void stopwatch_start(struct stopwatch *stopwatch, int64_t start) {
	stopwatch_cancel(stopwatch);
	stopwatch->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
	stopwatch->start = start;
	glFlush();
}

bool stopwatch_check(struct stopwatch *stopwatch, int64_t timeout) {
	if (!stopwatch->fence) {
		return true;
	}
	GLenum result = glClientWaitSync(stopwatch->fence, 0, (GLuint64)timeout);
	if (result != GL_ALREADY_SIGNALED && result != GL_CONDITION_SATISFIED) {
		return false;
	}
	stopwatch->last = clock_now() - stopwatch->start;
	stopwatch_cancel(stopwatch);
	return true;
}

int64_t stopwatch_next_check(const struct stopwatch *stopwatch, int64_t now) {
	double gone = (double)(now - stopwatch->start);
	double first = fmin(FIRST_CHECK * (double)stopwatch->last, FIRST_CHECK_MAX);
	double next = gone + fmax(CHECK_INTERVAL * gone, CHECK_INTERVAL_MIN);
	return stopwatch->start + (int64_t)fmax(first, next);
}

void stopwatch_cancel(struct stopwatch *stopwatch) {
	if (stopwatch->fence) {
		glDeleteSync(stopwatch->fence);
		stopwatch->fence = NULL;
	}
}
