/* Prints a player's JSON status for people: one line for each member, in the player's order. */
#pragma once

#include <jansson.h>

/* The player may be another version, so members may be missing or unknown. */
void ctl_print_status(json_t *status);
