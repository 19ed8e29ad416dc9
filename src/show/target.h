/* Parameters by name, for bindings, --set and `ctl set` alike. */
#pragma once

#include "sim/system.h"

/* The prefix that stands for a common parameter in every system. */
#define TARGET_PICTURE "picture"

struct target_param {
	const struct system *system; /* NULL for TARGET_PICTURE */
	int index;
	const struct param *param;
};

/* Finds a lower-case `system.name` or `picture.name`. Reports nothing. */
bool target_find(const char *name, struct target_param *target);

/*
 * Reads a name and a value as typed, for a parameter that can move while it plays. A bare name is
 * one of `playing`, which may be NULL. If it returns false, `error` has one printable line: "what
 * is wrong; what to write instead".
 */
bool target_resolve(const char *name, const char *text, const struct system *playing,
	struct target_param *target, double *value, char *error, size_t size);
