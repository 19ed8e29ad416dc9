/* Private to live/: finds why the screen is dark, for the status, the journal and `doctor`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct live;

enum dark_cause {
	DARK_NOT,
	/* Nothing is drawn, or not on every screen. These are logged where they arise. */
	DARK_CLOSED,
	DARK_NO_DISPLAY,
	DARK_SCREEN,
	/* The rest are logged here. */
	DARK_CONSOLE,
	DARK_BLACKOUT,
	DARK_MASTER,
	DARK_PROJECTION,
	DARK_FADE,
	DARK_BRIGHTNESS,
	DARK_PRESET,
};

struct darkness {
	enum dark_cause dimmed; /* a cause that counts only once it has lasted, or DARK_NOT */
	int64_t dimmed_since;
	bool lasted;
	enum dark_cause logged;
	int hidden_screen; /* from 1: the first whose own mask or brightness hides everything; or 0 */
};

enum dark_cause darkness_cause(const struct live *live);

#define DARKNESS_TEXT_MAX 320
/* A clause such as "a blackout is on". Returns `text`. */
const char *darkness_describe(const struct live *live, char text[DARKNESS_TEXT_MAX]);
