/* Measures GPU time without waiting for it. Without timer queries it never has a result. */
#pragma once

#include <stdint.h>

#include "gpu/gpu.h"

struct timer {
	GLuint query;
	bool pending;
};

void timer_init(struct timer *timer, const struct gpu *gpu);
void timer_finish(struct timer *timer);

/* Returns false if the last measurement has not been collected. Then do not call timer_end. */
bool timer_begin(struct timer *timer);
void timer_end(struct timer *timer);

/* Returns the last measurement in ns, once, when it is ready. Otherwise it returns 0. */
int64_t timer_collect(struct timer *timer);
