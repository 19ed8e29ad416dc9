/* Where live frames go. An output owns the GPU context, and says when to draw. */
#pragma once

#include <stdint.h>
#include <systemd/sd-event.h>

#include "base/display.h"
#include "gpu/gpu.h"

/* Called with the output's context current. */
struct output_listener {
	/*
	 * Fill `framebuffer` with the picture `elapsed` ns after the last one: a whole number of
	 * refresh periods. The frame is shown only if this returns true, and no other follows if not.
	 */
	bool (*draw)(void *data, GLuint framebuffer, int64_t elapsed);
	/* The frame last drawn is complete and on the screen. */
	void (*shown)(void *data);
	/*
	 * An output starts paused, and resumes before its first frame. It pauses again while another
	 * virtual console has the screen and the keyboard.
	 */
	void (*paused)(void *data, bool paused);
	/* The cause has been logged. No frame follows. */
	void (*failed)(void *data);
	void *data;
};

struct output_info {
	struct gpu *gpu;
	int width, height;
	int64_t period; /* ns from one refresh to the next */
	char name[32]; /* such as "HDMI-A-1" */
	bool on_screen; /* it fills a display, so the keyboard in front of that is meant for it */
	struct console *console; /* NULL unless it has taken a virtual console */
};

struct output;

/* Each logs the cause and the fix, and returns NULL, if it cannot. `loop` must outlive it. */
struct output *output_create_kms(sd_event *loop, const struct display_config *config);
/* Takes its size and rate from `config`'s mode, by default 1920x1080 at 60 Hz. */
struct output *output_create_offscreen(sd_event *loop, const struct display_config *config);

/* Destroys the GPU context too, and gives the screen back. */
void output_destroy(struct output *output);

const struct output_info *output_info(const struct output *output);

/* Frames begin once the loop runs. The listener may hear `paused` or `failed` before that. */
void output_start(struct output *output, struct output_listener listener);
