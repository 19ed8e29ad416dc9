/* Where live frames go. An output owns the GPU context, and says when to draw. */
#pragma once

#include <stdint.h>
#include <systemd/sd-event.h>

#include "display/config.h"
#include "gpu/gpu.h"

#define OUTPUT_WHY_MAX 160

/* Why no frames are drawn. If several hold, the last of them here is the one reported. */
enum output_pause {
	OUTPUT_PLAYING,
	OUTPUT_WAITING, /* for a card, a display, or another program to let go */
	OUTPUT_ASLEEP,
	OUTPUT_OTHER_CONSOLE, /* it has the screen and the keyboard */
};

/* Where one screen's picture goes. */
struct output_view {
	int screen; /* an index into output_info's screens; 0 if it has none */
	GLuint framebuffer;
	/* The viewport to fill. While the display enlarges it, it is only the top left corner. */
	int width, height;
	int bottom; /* the rows below it */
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
	 * Begins the frame that is `elapsed` ns after the last one: a whole number of refresh periods,
	 * and just one stride after a pause. It is drawn only if this returns true, and no other
	 * follows if not.
	 */
	bool (*advance)(void *data, int64_t elapsed);
	/* Follows at once, for each screen that is lit and has room for the frame. */
	void (*draw)(void *data, const struct output_view *view);
	/*
	 * The GPU has done that frame, `work` ns after it began, and the next begins in `spare` ns,
	 * which may be 0. GPU work that fits in that time delays no frame. A pause may swallow this
	 * call.
	 */
	void (*finished)(void *data, int64_t work, int64_t spare);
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

/* One connector. Between any two frames it may come, go, or change its mode. */
struct output_screen {
	char name[32];
	struct screen_size size; /* of its mode; zero while it is dark */
	int64_t period;
	int orientation; /* clockwise degrees by which the kernel says to turn its picture */
	struct screen_size drawn; /* less than `size` while the display's scaler is in use */
	char why[OUTPUT_WHY_MAX]; /* it is dark; otherwise empty */
};

struct output_info {
	struct gpu *gpu;
	/* With several screens, these four describe the one that sets the pace, and follow it. */
	int width, height;
	int64_t period; /* ns from one refresh to the next */
	char name[32]; /* such as "HDMI-A-1" */
	/* In the order of the display_config. None for an output that is not a card's. */
	struct output_screen screens[SCREENS_MAX];
	int screen_count; /* changes only while detached */
	bool scales; /* every lit screen has a scaler, as far as is known: see output_set_detail */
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

/* Frames begin once the loop runs. The listener may hear anything but `advance` before that. */
void output_start(struct output *output, struct output_listener listener);

/*
 * Powers the display down and stops drawing, or the reverse. May be called before output_start and
 * from the listener, which hears of it later, from the loop.
 */
void output_sleep(struct output *output, bool asleep);

/*
 * Says what `share` of each screen's width and height is enough for the picture; at first, 1. Where
 * the display has a scaler, views then shrink to that, and it enlarges them. Costs nothing to
 * repeat. Called from `advance`, it holds for that frame.
 */
void output_set_detail(struct output *output, double share);

/* Shows each frame for this many refreshes; at first, 1. */
void output_set_stride(struct output *output, int stride);

/*
 * Moves to another card, connector, mode or RGB range, if `config` asks for one or has another
 * `pixels_max`. A request that cannot be met is logged, and the picture stays. Takes effect later,
 * from the loop. An offscreen output keeps its size.
 */
void output_configure(struct output *output, const struct display_config *config);
