/* The key combinations that a console would handle, and that the player handles while it is muted.
 */
#pragma once

#include <stdbool.h>

struct keyboard_listener {
	/* The first keyboard has opened, or the last has closed. */
	void (*present)(void *data, bool present);
	void (*switch_console)(void *data, int slot, int number); /* Ctrl+Alt+Fn */
	void (*interrupt)(void *data, int slot); /* Ctrl+C */
	void *data;
};
