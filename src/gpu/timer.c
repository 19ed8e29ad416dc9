/* Wraps one timer query of GL_EXT_disjoint_timer_query. */
#include "gpu/timer.h"

#include <GLES2/gl2ext.h>

void timer_init(struct timer *timer, const struct gpu *gpu) {
	*timer = (struct timer){0};
	if (gpu->caps.timers) {
		glGenQueries(1, &timer->query);
	}
}

void timer_finish(struct timer *timer) {
	glDeleteQueries(1, &timer->query);
	*timer = (struct timer){0};
}

bool timer_begin(struct timer *timer) {
	if (!timer->query || timer->pending) {
		return false;
	}
	glBeginQuery(GL_TIME_ELAPSED_EXT, timer->query);
	return true;
}

void timer_end(struct timer *timer) {
	glEndQuery(GL_TIME_ELAPSED_EXT);
	timer->pending = true;
}

int64_t timer_collect(struct timer *timer) {
	GLuint value = 0;
	if (timer->pending) {
		glGetQueryObjectuiv(timer->query, GL_QUERY_RESULT_AVAILABLE, &value);
	}
	if (value) {
		timer->pending = false;
		glGetQueryObjectuiv(timer->query, GL_QUERY_RESULT, &value);
	}
	return value;
}
