/* Counts and times what a deck's frames ask of the GPU: passes, barriers and modelled traffic. */
#pragma once

#include "gpu/profiler.h"
#include "player/deck/deck.h"
#include "render/present.h"

/* This many frames are enough for passes that run only now and then to get their share. */
#define DECK_PROFILE_FRAMES 480

struct deck_profile {
	struct deck *deck;
	struct presenter *presenter;
	GLuint framebuffer;
	struct profiler profiler;
	/* deck_profile_count fills in the rest, which describes a mean frame. */
	struct profiler_totals frame, step, draw;
	struct profiler_totals fade; /* a crossfade of two such decks */
	double peak_bytes; /* in the heaviest frame */
};

void deck_profile_init(struct deck_profile *deck_profile, struct deck *deck,
	struct presenter *presenter, GLuint framebuffer);
void deck_profile_finish(struct deck_profile *deck_profile);

/* Runs the last passes of a frame that shows the deck alone. */
void deck_profile_present(const struct deck_profile *deck_profile);

/* Plays `frames` frames, and times each pass. */
void deck_profile_time(struct deck_profile *deck_profile, int frames);

/*
 * Goes through DECK_PROFILE_FRAMES frames without running their passes, after which the deck is fit
 * only to be unloaded. Logs why and returns false on failure.
 */
bool deck_profile_count(struct deck_profile *deck_profile);
