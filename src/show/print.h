/* Prints a show as a playlist. */
#pragma once

#include <stdio.h>

#include "show/show.h"

/*
 * Writes the canonical form, which loads as the same show. Writes nothing and returns false if even
 * its short form would pass a playlist's limits.
 */
bool show_print(const struct show *show, FILE *file);
