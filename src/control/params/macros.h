#pragma once

#include "show/show.h"

/* Bends a preset's values as the macros ask. Those at their centre change nothing at all. */
void macros_apply(const struct preset *preset, const double macros[MACRO_COUNT], double *values);

/*
 * The position of a macro at which `preset` is as written, if it comes on screen with the macro at
 * `position`. That is the centre, but for a preset whose values already include the macro: then it
 * is `position` itself, as far as they do, so that the macro is not applied twice.
 */
double macro_neutral(const struct preset *preset, int macro, double position);
/* `position` on a scale that has the same ends, and `neutral` at its centre. */
double macro_recentre(double position, double neutral);
