/* Draws the test patterns with which screens are aligned. */
#pragma once

#include "render/screen.h"

extern const struct pass_list pattern_passes;

/* Fills the target with the view's part of a pattern on a wall of this aspect. */
void pattern_draw(const struct screen_textures *textures, const struct pattern *pattern,
	double aspect, const struct screen_view *view, const struct screen_target *target);
