/*
 * Sends drawn frames to the KMS screens as page flips, and schedules the next frame when cadence.h
 * says that this one is over. It also notices a display that refuses frames, and a GPU that hangs.
 */
#pragma once

#include "output/kms/state.h"

/* Starts listening for the card's page-flip events. Logs why and returns false if it cannot. */
bool flip_start(struct kms *kms);
void flip_stop(struct kms *kms);

/* The KMS output's `submit`. */
bool flip_submit(struct output *output);
