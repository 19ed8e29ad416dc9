#include "live/hud.h"

#include "live/state.h"

const struct part hud_part = {0};

bool hud_take_key(struct live *live, const struct event *event) {
	(void)live;
	(void)event;
	return false;
}

bool hud_is_shown(const struct live *live) {
	return live->hud != NULL;
}
