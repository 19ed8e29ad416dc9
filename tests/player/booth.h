/* A GPU and a small screen for a player, made afresh for each test. */
#pragma once

#include "gpu/render_target.h"
#include "player/player.h"

#define WIDTH 96
#define HEIGHT 54

extern struct gpu *gpu;
extern struct render_target target;
/* The test creates it, and the booth destroys it. */
extern struct player *player;

/* cmocka's set-up and tear-down. Closing fails on a GL error, or if GPU memory has leaked. */
int booth_open(void **state);
int booth_close(void **state);

struct sequencer_view view(void);
/* Of the green on the screen, 0..255. */
double mean_level(void);
