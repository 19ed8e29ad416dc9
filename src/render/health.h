/*
 * Notices a picture that has lost its subject, stopped, filled with NaN or has no light. It reads
 * one deck's canvas, so no fade or master brightness can raise an alarm.
 */
#pragma once

#include "gpu/readback.h"
#include "render/canvas.h"

enum health {
	HEALTH_GOOD,
	HEALTH_BLACK, /* nothing but background is to be seen */
	HEALTH_FROZEN,
	HEALTH_BROKEN, /* NaN or infinity */
	/* The subject is there, but the palette, exposure or brightness leaves no visible light. */
	HEALTH_DARK,
};

struct health_monitor {
	struct pool pool;
	GLuint program, levels;
	struct readback report;
	bool stale; /* the reading under way is of a picture that has since been replaced */
	enum health latest;
	int repeats; /* readings in a row that said so */
};

/* Sets gpu->failed on failure. Call health_finish either way; it is safe on all zeros. */
void health_init(struct health_monitor *monitor, struct gpu *gpu, const struct canvas *canvas);
void health_finish(struct health_monitor *monitor);

/*
 * Starts a reading of the canvas as of its last canvas_update_glow, unless one is under way.
 * `brightness` is the preset's. Meant for twice in each simulated second.
 */
void health_read(struct health_monitor *monitor, const struct canvas *canvas, double brightness);
/* A fault once it has lasted, and for as long as it then does. Never waits. */
enum health health_poll(struct health_monitor *monitor);
/* Forgets every reading so far. */
void health_reset(struct health_monitor *monitor);
