/* One deck, played as a live show plays it. Each lasts until the next is opened. */
#pragma once

#include "player/deck.h"

/* A built-in preset, warmed up. `settings` are KEY=VALUE, and end with NULL. */
struct deck *stage_open(const char *preset, const char *const *settings, int width, int height);
void stage_close(void);
struct control *stage_control(void);

/* Advances and draws a frame of `elapsed` ns, and polls the deck's health. */
enum health stage_frame(int64_t elapsed);
