/* A cue: one playing of one of a show's entries. The sequencer makes cues, and decks hold them. */
#pragma once

#include "show/show.h"

/* The crossfader mixes deck A and deck B, and each deck holds one cue. */
#define DECK_COUNT 2

struct cue {
	const struct show_entry *entry;
	uint64_t serial; /* differs for every cue, and is never 0 */
	uint64_t seed;
};
