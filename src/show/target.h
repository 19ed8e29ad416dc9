/* Private to show/: parameters by name, for presets, bindings and --set alike. */
#pragma once

#include "show/reader.h"

/* The prefix that stands for a common parameter in every system. */
#define TARGET_PICTURE "picture"

struct target_param {
	const struct system *system; /* NULL for TARGET_PICTURE */
	int index;
	const struct param *param;
};

/* Finds a lower-case `system.name` or `picture.name`. Reports nothing. */
bool target_find(const char *name, struct target_param *target);

/* The second half of a message about an unknown target. `others` are further valid names. */
const char *target_advice(struct reader *reader, const char *typed, const char *const *others);

/* The same for a parameter of one system. */
const char *target_param_advice(struct reader *reader, const struct system *system,
	const char *typed, const char *const *others);
