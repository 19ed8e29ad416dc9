#pragma once

#include "show/show.h"

/* Bends a preset's values as the macros ask. Those at their centre change nothing at all. */
void macros_apply(const struct preset *preset, const double macros[MACRO_COUNT], double *values);
