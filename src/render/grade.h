/*
 * Prepares decks that are on the raster path for the last pass. Brightness, highlight roll-off and
 * the crossfade go into a copy of each deck's ramp, and the glows and vignettes into one small
 * picture, the look. The last pass then has only to look them up.
 */
#pragma once

#include "gpu/pool.h"
#include "render/composition.h"

extern const struct pass_list grade_passes;

struct grade {
	struct pool pool;
	GLuint ramps[DECK_COUNT], look; /* textures */
	int width, height; /* of the look */
};

/* For a wall of this size. Sets gpu->failed on failure. Call grade_finish either way. */
void grade_init(struct grade *grade, struct gpu *gpu, int width, int height);
/* Also safe on all zeros. */
void grade_finish(struct grade *grade);

/* For a composition whose decks are all on the raster path. A barrier must follow. */
void grade_update(const struct grade *grade, const struct composition *composition);
/* Uses a program that includes shaders/render/compose_graded.glsl, and sets its inputs. */
void grade_use(const struct grade *grade, const struct composition *composition, GLuint program);
