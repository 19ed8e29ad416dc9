/* The window's keyboard and mouse, posing as evdev devices so that every binding applies. */
#pragma once

#include <SDL.h>

#include "output/window/window.h"

struct hands {
	struct window_listener listener; /* all zeros while nobody listens */
	struct device keyboard, mouse;
	int keyboard_slot, mouse_slot;
	char keys[CAPABILITIES_TEXT_MAX], buttons[CAPABILITIES_TEXT_MAX];
	char relative[CAPABILITIES_TEXT_MAX], absolute[CAPABILITIES_TEXT_MAX];
};

/* Starts from all zeros. NULL detaches the devices. */
void hands_listen(struct hands *hands, const struct window_listener *listener);

/* Passes on a key's or the mouse's event. `picture` is where that is, in the mouse's units. */
void hands_take(struct hands *hands, const SDL_Event *event, SDL_Rect picture);
