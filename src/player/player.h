/* Joins show, control, sim and render into frames. It knows nothing of screens, files or clocks. */
#pragma once

#include <stdio.h>

#include "gpu/gpu.h"
#include "input/event.h"
#include "show/show.h"

struct player_config {
	const struct show *show; /* must outlive the player */
	int width, height; /* of the framebuffer, before the show's rotation */
	uint64_t seed;
	/*
	 * A live player compiles every shader up front, prepares the next preset a little each frame,
	 * skips presets that fail, and slows the simulations rather than fall behind. Otherwise the
	 * frames depend only on the show, the seed and the elapsed times, and a failure is final.
	 */
	bool live;
};

struct player_status {
	const char *preset;
	const char *incoming; /* NULL unless fading */
	bool held;
	bool quit; /* the quit action has fired */
};

struct player;

/* Returns with the first preset warmed up, or logs why not and returns NULL. */
struct player *player_create(struct gpu *gpu, const struct player_config *config);
void player_destroy(struct player *player);

struct event_sink player_sink(struct player *player);
struct player_status player_status(const struct player *player);

/*
 * Moves the show on by `elapsed` ns and draws it. `unseen` is how long it will be until a frame is
 * next presented: 0 for this one. Drawing that cannot affect that frame is left out.
 * Logs why and returns false if the show cannot go on.
 */
bool player_advance(struct player *player, int64_t elapsed, int64_t unseen);

/* Writes every pixel of `framebuffer`, sRGB-encoded, the right way up for a window surface. */
void player_present(struct player *player, GLuint framebuffer);

/* Writes the current preset's agents as CSV. Waits for the GPU. False if they cannot be read. */
bool player_dump(struct player *player, FILE *file);
