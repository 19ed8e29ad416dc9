/* Presents the window's keyboard and mouse as evdev devices, so that every binding applies. */
#pragma once

#include <SDL.h>

#include "output/window/window.h"

struct window_input {
	struct window_listener listener; /* all zeros while nobody listens */
	struct device keyboard, mouse;
	int keyboard_slot, mouse_slot;
	char keys[CAPABILITIES_TEXT_MAX], buttons[CAPABILITIES_TEXT_MAX];
	char relative[CAPABILITIES_TEXT_MAX], absolute[CAPABILITIES_TEXT_MAX];
};

/* `input` starts as all zeros. A NULL listener detaches the devices. */
void window_input_listen(struct window_input *input, const struct window_listener *listener);

/*
 * Passes on a keyboard or mouse event. `picture` is the picture's rectangle, in the mouse's units.
 */
void window_input_handle(struct window_input *input, const SDL_Event *event, SDL_Rect picture);
