/*
 * Captures sound for the modulators. It is analysed on the capture thread, and the results reach
 * the frame loop through a lock-free ring.
 */
#pragma once

#include "control/control.h"

struct audio_input;

/* Captures nothing until it is given a device. Logs why and returns NULL on failure. */
struct audio_input *audio_input_create(struct control *control);
/* Takes NULL. */
void audio_input_destroy(struct audio_input *input);

/* Captures from `device`, or with NULL stops. Naming the device that is in use changes nothing. */
void audio_input_set_device(struct audio_input *input, const char *device);
