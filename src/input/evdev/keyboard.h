/* The key combinations that the player handles in place of the console that it has muted. */
#pragma once

#include <stdbool.h>

struct keyboard_listener {
	/* The first keyboard has opened, or the last has closed. */
	void (*present)(void *data, bool present);
	void (*switch_console)(void *data, int slot, int number); /* Ctrl+Alt+Fn */
	void (*interrupt)(void *data, int slot); /* Ctrl+C */
	void *data;
};
