/* A CPU reference for tag's passes. It compares all runners and taggers, in double precision. */
#pragma once

#include "shader_maths.h"
#include "sim/tag/tag.h"

/* A runner or a tagger. Arrays hold the runners and then the taggers, in their order on the GPU. */
struct tag_agent {
	vec2 at; /* px */
	vec2 velocity; /* in its own full speeds */
	uint32_t id;
	uint32_t spared; /* taggers: the id of the runner that it may not chase */
	int sparing; /* runners: the index of the tagger that it last tagged, or -1 */
	float since_catch;
	bool reborn, unsure; /* in the reference's results */
};

struct tag_agent *tag_download(const struct tag *tag);

/* `tag` has just taken the step from `before`, and gives its key and clock. */
struct tag_agent *tag_reference_step(const struct tag *tag, const double *values,
	const struct shockwaves *shockwaves, const struct tag_agent *before);

/* The runner with this id that `tag` has added in `slot`. `old` had `old_count` runners. */
struct tag_agent tag_reference_add(const struct tag *tag, const struct tag_agent *old,
	uint32_t old_count, uint32_t slot, uint32_t id);
