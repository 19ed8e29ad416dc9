/*
 * Changing the size of a preset while it plays, or what a reload has changed of its fixed
 * parameters. A running simulation cannot take those up, so a second copy is warmed up on the free
 * deck, and the picture crossfades to it. The sequencer knows nothing of this: the cue, its knobs
 * and its clock go on.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct stage;

/* Between frames. True while it needs the free deck for itself. */
bool resize_prepare(struct stage *stage);
/* Moves that crossfade on, if there is one, and hurries it if the show wants the deck. */
void resize_advance(struct stage *stage, int64_t elapsed);
