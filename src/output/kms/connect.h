/* Goes from the cards and displays that are present now to screens that can be drawn on. */
#pragma once

#include "output/kms/state.h"

/*
 * Becomes master of the best display's card. With no display it returns false, but still holds the
 * likeliest card if it can, so that the kernel's console does not light a display that arrives.
 */
bool connect_card(struct kms *kms, struct problem *problem);

/*
 * Claims the card and sets up its screens, detaching the listener if it must. If the wanted request
 * cannot be met, the last good one is used. No frame may be in progress.
 */
bool connect_display(struct kms *kms, struct problem *problem);

/* Detaches the listener, and closes the GPU context and the card. */
void connect_close(struct kms *kms);
