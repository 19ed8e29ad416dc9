/* The overlay's panel on each screen while the screens are aligned. */
#pragma once

#include "live/align_mode.h"
#include "render/draw_list.h"

/* Call it only while the mode is active. `connector` is the screen's name, or NULL. */
void align_panel_draw(struct draw_list *list, const struct align_mode *mode,
	const struct layout *layout, int screen, const char *connector);
