/* One deck, played as a live show plays it. Each lasts until the next is opened. */
#pragma once

#include "player/deck.h"

/* A built-in preset, warmed up. `settings` are KEY=VALUE, and end with NULL. */
struct deck *stage_open(const char *preset, const char *const *settings, int width, int height);
/* The same with no warm-up, and scaled to `power` unless that is 0. */
struct deck *stage_load(
	const char *preset, const char *const *settings, int width, int height, double power);
void stage_close(void);
struct control *stage_control(void);

/* Advances and draws a frame of `elapsed` ns, and polls the deck's health. */
enum health stage_frame(int64_t elapsed);
