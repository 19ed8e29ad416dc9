/* Private to live/: joins the governor to the output, and saves what it learns. */
#pragma once

#include <stddef.h>

#include "player/governor.h"

struct live;

struct governing {
	struct governor governor;
	struct governor_frame frame; /* the latest, as far as it is known */
	int64_t next_save; /* on the governor's clock */
};

/* Before there is an output. Reads what was remembered. */
void governing_init(struct live *live);
/* Before the player is attached to the output's GPU. */
void governing_attach(struct live *live);
/* After the player has moved on by `elapsed`, and before it is drawn. */
void governing_begin_frame(struct live *live, int64_t elapsed);
/* The GPU has finished that frame. */
void governing_end_frame(struct live *live, int64_t work);

/*
 * For a line of status. If the current preset has been reduced, writes why and how far, in words
 * that can follow its name, and returns true.
 */
bool governing_describe(const struct live *live, char *text, size_t size);
