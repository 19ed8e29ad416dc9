/* Gives each test of the player a fresh GPU context and a small screen. */
#pragma once

#include "control/apply.h"
#include "control/state.h"
#include "gpu/render_target.h"
#include "player/player.h"

#define WIDTH 96
#define HEIGHT 54
#define FRAME (NS_PER_SECOND / 60)

extern struct gpu *gpu;
extern struct render_target target;
/* The test creates it, and fixture_close destroys it. */
extern struct player *player;

/* cmocka's set-up and tear-down. Closing fails on a GL error, or if GPU memory has leaked. */
int fixture_open(void **state);
int fixture_close(void **state);

/* Waits for the programs of every preset, so that a test can count the frames until one plays. */
void compile_show(const struct show *show);
/* Plays frames of FRAME ns as a live show does, with the work between them. */
void play(int frames);

struct sequencer_view view(void);
/* The mean of the green on the screen, 0..255. */
double mean_level(void);
