/* The overlay's status panels: the decks, the tempo, the toggles, the last change and messages. */
#pragma once

#include "control/state.h"
#include "live/toast.h"
#include "render/draw_list.h"

/* What the panels show in one frame. */
struct status_panels {
	const struct control *control;
	double agents, frame_rate;
	bool limiting; /* the flash limiter is acting */
	const char *playlist_error; /* "" if there is none */
	const struct toast *toast;
	const struct target_ref *learning; /* the target that awaits a control, or NULL */
	/* The target under the menu's cursor, or NULL. The menu shows its value, so no notice does. */
	const struct target_ref *menu_target;
};

void status_panels_draw(struct draw_list *list, const struct status_panels *panels);
