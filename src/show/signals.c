/* Looks up a show's modulators by name. */
#include "show/signals.h"

#include <string.h>

const struct modulator_config *signals_find(
	const struct signals_config *signals, const char *name) {
	for (size_t i = 0; *name && i < signals->modulator_count; i++) {
		if (strcmp(signals->modulators[i].name, name) == 0) {
			return &signals->modulators[i];
		}
	}
	return NULL;
}
