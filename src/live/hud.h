/* Private to live/: the overlay and its keyboard menu. */
#pragma once

#include "input/event.h"

struct live;

/* Is offered each key of a keyboard before the bindings are. True if the menu has used it. */
bool hud_take_key(struct live *live, const struct event *event);

/* Whether the overlay is switched on. */
bool hud_is_shown(const struct live *live);
/* Whether this frame has any of its lettering. */
bool hud_is_drawn(const struct live *live);
