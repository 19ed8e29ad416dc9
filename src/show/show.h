/* A validated, immutable show, and the one way to get one. No GL, no devices, no clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/assets.h"
#include "base/display.h"
#include "sim/system.h"

/* The range through which a parameter wanders. */
struct drift {
	bool enabled;
	double from, to;
};

/* Fully resolved: inheritance, defaults and overrides are already applied. */
struct preset {
	const char *name;
	const char *description;
	const struct system *system;
	double values[PARAM_MAX];
	struct drift drift[PARAM_MAX];
	struct assets assets;
};

enum transition {
	TRANSITION_CROSSFADE,
	TRANSITION_DISSOLVE,
	TRANSITION_BLACK,
	TRANSITION_MORPH,
};

/* One place in the playlist. The fade and the transition are those that lead out of it. */
struct show_entry {
	const struct preset *preset;
	int64_t duration; /* ns, the fade included */
	int64_t fade; /* ns */
	enum transition transition;
};

struct show {
	struct display_config display;
	bool shuffle;
	struct show_entry *entries;
	size_t entry_count; /* at least 1 */
};
