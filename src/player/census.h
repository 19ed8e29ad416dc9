/* What a deck's frames ask of the GPU: passes, barriers and modelled traffic. See docs/pi.md. */
#pragma once

#include "gpu/profile.h"
#include "player/deck.h"

/* Enough for passes that run only now and then to get their share. */
#define CENSUS_FRAMES 480

struct census {
	struct deck *deck;
	struct presenter *presenter;
	GLuint framebuffer;
	struct profile profile;
	/* The rest is from census_count, and for a mean frame. */
	struct profile_totals frame, step, draw;
	struct profile_totals fade; /* a crossfade of two such decks */
	double peak_bytes; /* in the heaviest frame */
};

void census_init(
	struct census *census, struct deck *deck, struct presenter *presenter, GLuint framebuffer);
void census_finish(struct census *census);

/* The last passes of a frame that shows the deck alone. */
void census_present(const struct census *census);

/* Plays `frames` frames, and times each pass. */
void census_time(struct census *census, int frames);

/*
 * Goes through CENSUS_FRAMES frames without running their passes, after which the deck is fit only
 * to be unloaded. Logs why and returns false on failure.
 */
bool census_count(struct census *census);
