/* The canonical form, for a caller that must be sure that it can be read back. */
#pragma once

#include "show/show.h"

/* As show_print, but prints nothing and returns false if the text would pass a playlist's limits.
 */
bool show_print_within_limits(const struct show *show, FILE *file);
