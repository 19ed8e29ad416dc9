/* What a kind of output provides, and what the frame clock in output.c does for it in return. */
#pragma once

#include "output/output.h"
#include "output/pacer.h"

/* A frame that takes longer than this to appear means that the GPU or the display has hung. */
#define OUTPUT_TIMEOUT_SECONDS 5

struct output_impl {
	/* Resumes and calls output_schedule, now or when the screen is ready. */
	void (*start)(struct output *output);
	/*
	 * Sends off the frame just drawn. Calls output_shown, now or later, and then output_schedule.
	 * Logs why and returns false if it cannot.
	 */
	bool (*submit)(struct output *output);
	/* Calls output_finish. Copes with an output that is only partly made. */
	void (*destroy)(struct output *output);
};

/* The first member of each kind's own struct. */
struct output {
	const struct output_impl *impl;
	struct output_info info;
	GLuint framebuffer;
	struct output_listener listener;
	struct pacer pacer;
	sd_event_source *frame_timer;
	int64_t elapsed; /* what the frames scheduled but not yet drawn add up to */
};

/* The caller fills in `info` and `framebuffer` afterwards. Logs why and returns false on failure.
 */
bool output_init(struct output *output, const struct output_impl *impl, sd_event *loop);
void output_finish(struct output *output);

/* Asks for one frame, to follow a refresh at `time` on the monotonic clock. */
void output_schedule(struct output *output, int64_t time);

void output_shown(struct output *output);
/* Pausing drops the scheduled frame. After a pause, call output_schedule again. */
void output_pause(struct output *output, bool paused);
void output_fail(struct output *output);
