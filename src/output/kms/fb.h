/* The kernel framebuffer for a GBM buffer. */
#pragma once

#include <gbm.h>
#include <stdbool.h>

/*
 * Returns the framebuffer's id, or 0 with errno set. The id is made on first use and kept on the
 * buffer, so that it lives as long as the buffer. `explicit_modifier` says that the buffer was
 * allocated from a list of modifiers.
 */
uint32_t fb_for_buffer(struct gbm_bo *buffer, bool explicit_modifier);
