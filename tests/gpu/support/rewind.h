/* Saves one deck's whole state, on the GPU too, so that it can be played from there many times. */
#pragma once

#include "player/deck/deck.h"

/* The mark lasts until rewind_forget, which must come before the end of the test. */
void rewind_mark(struct deck *deck);
void rewind_to_mark(void);
void rewind_forget(void);
