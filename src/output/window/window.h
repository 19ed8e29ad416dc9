/*
 * The interface of an output to a desktop window. Only throng-preview links SDL, so the live loop
 * is handed these functions as a table.
 */
#pragma once

#include "input/event.h"
#include "output/output.h"

struct window_listener {
	struct event_sink sink; /* gets a keyboard and a mouse, as if they were evdev devices */
	void (*interrupt)(void *data, int slot); /* Ctrl+C */
	void (*close)(void *data);
	void *data;
};

struct window_system {
	/*
	 * Creates a window of `size`, or of a default size if that is zero. The picture follows the
	 * window's size, unless `config` has a mode. Logs the cause and the fix, and returns NULL, if
	 * it cannot.
	 */
	struct output *(*create)(
		sd_event *loop, const struct display_config *config, struct screen_size size);
	/* NULL detaches the devices again. */
	void (*listen)(struct output *output, const struct window_listener *listener);
	/* `text` may hold any bytes. Costs nothing to repeat. */
	void (*set_title)(struct output *output, const char *text);
};

extern const struct window_system sdl_windows;
