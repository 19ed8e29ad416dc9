/* Describes a system as a playlist sees it: its name, parameters and macros. It needs no GPU. */
#pragma once

#include "lib/constants.h"
#include "sim/macro.h"

enum common_param {
#define PARAM(id, ...) COMMON_##id,
#include "sim/common.def"
#undef PARAM
	COMMON_PARAM_COUNT
};

struct sim_impl;

struct system {
	const char *name;
	const char *palette; /* the name of its default palette */
	/* The common parameters, then its own. A preset's values are indexed the same way. */
	const struct param *params;
	int param_count;
	/* What the macros do, unless a preset says otherwise. */
	const struct macro_move *moves;
	int move_count;
	const struct sim_impl *impl;
};

/* Expands a line of a params.def into an entry of `params`. */
#define PARAM_ENTRY(id, ...) {.name = #id, __VA_ARGS__},

#define SYSTEM_MAX 8

/* Every system. The last entry is NULL. */
extern const struct system *const systems[];

/* Returns NULL if no system has that name. */
const struct system *system_find(const char *name);

/* Returns the parameter's index, or -1. */
int system_find_param(const struct system *system, const char *name);
