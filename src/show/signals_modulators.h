/* Private to show/: the `modulators` list. */
#pragma once

#include "show/reader.h"
#include "show/signals.h"

/* Needs the rest of `signals` to have been read. `list` may be NULL. */
void read_modulators(
	struct reader *reader, const config_setting_t *list, struct signals_config *signals);
void print_modulators(FILE *file, const struct signals_config *signals);
