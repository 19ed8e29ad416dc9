/* Creates and destroys the overlay's font on a thread, because both can block. */
#pragma once

#include "base/worker.h"
#include "render/font.h"

/* Start from all zeros. */
struct font_loader {
	struct worker worker;
	struct font *font; /* the latest one; NULL before the first, or if no font is installed */
	int size; /* of the font that was last asked for */
	bool loading; /* that font has not replaced `font` yet */
	bool loaded; /* it has arrived, in `pending` */
	struct font *pending;
};

/* Logs why and returns false on failure. Call font_loader_finish either way. */
bool font_loader_init(struct font_loader *loader, sd_event *loop);
void font_loader_finish(struct font_loader *loader);

/*
 * Call before each frame with the size that is wanted. It never waits. Returns true if `font` has
 * been replaced, after which the earlier font must not be used.
 */
bool font_loader_update(struct font_loader *loader, int size);
