/* Test patterns, for lining screens up. */
#pragma once

#include "render/screen.h"

enum pattern_kind {
	PATTERN_NONE, /* the show itself */
	PATTERN_GRID, /* without masks or blends, which would hide the corners */
	PATTERN_GREY,
	PATTERN_COUNT,
};

struct pattern {
	enum pattern_kind kind;
	int screen; /* on which `corner` is marked */
	enum corner corner;
};

/* 0 if it does not build, which has been logged. */
GLuint pattern_program(struct gpu *gpu);

/* Fills the target with the view's part of a pattern on a canvas of this aspect. */
void pattern_draw(const struct screen_textures *textures, const struct pattern *pattern,
	double aspect, const struct screen_view *view, const struct screen_target *target);
