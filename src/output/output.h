/* Where live frames go. An output owns the GPU context, and says when to draw. */
#pragma once

#include <stdint.h>
#include <systemd/sd-event.h>

#include "base/display.h"
#include "gpu/gpu.h"

/* Why no frames are drawn. If several hold, the last of them here is the one reported. */
enum output_pause {
	OUTPUT_PLAYING,
	OUTPUT_WAITING, /* for a card, a display, or another program to let go */
	OUTPUT_ASLEEP,
	OUTPUT_OTHER_CONSOLE, /* it has the screen and the keyboard */
};

/* From `attach` to `detach` the output's context is current. */
struct output_listener {
	/*
	 * output_info's gpu, width, height, period and name are now valid. The last two may change
	 * again during a pause. Returning false gives up, like `failed`, and no `detach` follows.
	 */
	bool (*attach)(void *data);
	/* The context is about to be destroyed, or to change its size. Also sent by output_destroy. */
	void (*detach)(void *data);
	/*
	 * Fill `framebuffer` with the picture `elapsed` ns after the last one: a whole number of
	 * refresh periods, and just one after a pause. The frame is shown only if this returns true,
	 * and no other follows if not.
	 */
	bool (*draw)(void *data, GLuint framebuffer, int64_t elapsed);
	/* The frame last drawn is complete and on the screen. */
	void (*shown)(void *data);
	/*
	 * Sent for the first state and for each change, attached or not; OUTPUT_PLAYING only while
	 * attached. `why` is one line for a person, such as "no display is connected".
	 */
	void (*paused)(void *data, enum output_pause reason, const char *why);
	/* The cause has been logged. No frame follows. */
	void (*failed)(void *data);
	void *data;
};

struct output_info {
	struct gpu *gpu;
	int width, height;
	int64_t period; /* ns from one refresh to the next */
	char name[32]; /* such as "HDMI-A-1" */
	/* These two are valid from creation. */
	bool on_screen; /* it fills a display, so the keyboard in front of that is meant for it */
	struct console *console; /* NULL unless it has taken a virtual console */
};

struct output;

/*
 * Each logs the cause and the fix, and returns NULL, if it cannot. `loop` must outlive it; `config`
 * need not.
 *
 * A `patient` output waits for hardware that is missing, busy or forbidden. Any other waits only
 * for a display to be plugged in, until it has shown a picture; then it is patient too.
 * Call it before any thread exists, as console_create asks.
 */
struct output *output_create_kms(sd_event *loop, const struct display_config *config, bool patient);
/* Takes its size and rate from `config`'s mode, by default 1920x1080 at 60 Hz. */
struct output *output_create_offscreen(sd_event *loop, const struct display_config *config);

/* Destroys the GPU context too, and gives the screen back. */
void output_destroy(struct output *output);

const struct output_info *output_info(const struct output *output);

/* Frames begin once the loop runs. The listener may hear anything but `draw` before that. */
void output_start(struct output *output, struct output_listener listener);

/*
 * Powers the display down and stops drawing, or the reverse. May be called before output_start and
 * from the listener, which hears of it later, from the loop.
 */
void output_sleep(struct output *output, bool asleep);

/*
 * Moves to another card, connector, mode or RGB range, if `config` asks for one. A request that
 * cannot be met is logged, and the picture stays. Takes effect later, from the loop. An offscreen
 * output keeps its size.
 */
void output_configure(struct output *output, const struct display_config *config);
