/*
 * Copies of a show's images, for the files that Throng keeps: they must load whatever becomes of
 * the originals. A copy is a grey PNG of what was read, named after its pixels, so that the same
 * image is written only once. These touch the disk, and set errno if they fail.
 */
#pragma once

#include "base/arena.h"
#include "show/show.h"

/* Makes `preset` name a copy of its image in `folder`, if it has one. */
bool preset_copy_image(struct arena *arena, struct preset *preset, const char *folder);

/* Returns `show` with the paths of the copies, for show_print alone to use. NULL on failure. */
const struct show *show_copy_images(
	struct arena *arena, const struct show *show, const char *folder);
