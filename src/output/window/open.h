/* Connects to the desktop, and makes a window with an OpenGL ES context. */
#pragma once

#include <SDL.h>

#include "display/config.h"

/*
 * The window is hidden, and its context current. With a `size` of zeros it has the proportions of
 * `config`'s mode. Logs the cause and the fix, and returns NULL, if it cannot.
 */
SDL_Window *window_open(const struct display_config *config, struct screen_size size);
/* Takes NULL, and is needed after a failure too. */
void window_close(SDL_Window *window);
