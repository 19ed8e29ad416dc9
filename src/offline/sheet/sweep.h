/* Expands one --sweep into its values: KEY, KEY=FROM..TO, KEY=FROM..TO:COUNT or KEY=A,B,C. */
#pragma once

#include "base/arena.h"
#include "show/show.h"

struct sweep {
	struct arena *arena;
	const char *text;
	const struct param *param; /* the one that KEY names */
	/* sweep_expand adds these. Each is KEY=VALUE, which the playlist reader checks later. */
	const char **settings;
	size_t count;
};

/* The parameter that the KEY of a --set or a --sweep names in this system, or NULL. */
const struct param *setting_param(const char *text, const struct system *system);

/* `library` lists the palettes. False is a usage error, and has been printed. */
bool sweep_expand(struct sweep *sweep, const struct show *library);
