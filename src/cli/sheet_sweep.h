/* What one --sweep stands for: KEY, KEY=FROM..TO, KEY=FROM..TO:COUNT or KEY=A,B,C. */
#pragma once

#include "base/arena.h"
#include "cli/cli.h"

struct sweep {
	/* Each is KEY=VALUE, as --set takes it. Only the playlist reader checks it. */
	const char **settings;
	size_t count;
};

/* What the KEY of a --set or a --sweep means to this system; NULL if nothing. */
const struct param *setting_param(const char *text, const struct system *system);

/* `library` lists the palettes. False is a usage error, and has been printed. */
bool sweep_expand(struct sweep *sweep, struct arena *arena, const char *text,
	const struct param *param, const struct show *library);
