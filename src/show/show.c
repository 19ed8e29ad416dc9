/* Frees a show, and looks up presets in it by name. */
#include "show/show.h"

#include <string.h>
#include <strings.h>

#include "base/arena.h"

void show_destroy(struct show *show) {
	if (show) {
		arena_destroy(show->arena);
	}
}

const struct show_entry *show_find_on_demand(const struct show *show, const char *name) {
	for (size_t i = 0; i < show->on_demand_count; i++) {
		if (strcasecmp(show->on_demand[i].preset->name, name) == 0) {
			return &show->on_demand[i];
		}
	}
	return NULL;
}

bool show_defines(const struct show *show, const char *name) {
	for (size_t i = 0; i < show->defined_count; i++) {
		if (strcmp(show->defined[i], name) == 0) {
			return true;
		}
	}
	return false;
}
