/*
 * Notices a canvas that has lost its subject, has stopped, has filled with NaN or has no light. It
 * reads one layer's canvas, so no fade or master brightness can raise an alarm.
 */
#pragma once

#include "gpu/readback.h"
#include "render/canvas.h"

extern const struct pass_list health_passes;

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
	const GLuint *program;
	GLuint levels; /* of the canvas's small picture at the last reading */
	struct readback report;
	bool stale; /* the reading under way is of a picture that has since been replaced */
	enum health latest; /* what the last reading found */
	int repeats; /* how many readings in a row have found a fault */
};

/* Sets gpu->failed on failure. Call health_finish either way; it is safe on all zeros. */
void health_init(struct health_monitor *monitor, struct gpu *gpu, const struct canvas *canvas);
void health_finish(struct health_monitor *monitor);

/*
 * Starts a reading of the canvas as of its last canvas_update_glow, unless one is under way.
 * `brightness` is the preset's. Call it twice in each simulated second.
 */
void health_read(struct health_monitor *monitor, const struct canvas *canvas, double brightness);
/* Returns a fault from when several readings have found it until it ends. Never waits. */
enum health health_poll(struct health_monitor *monitor);
/* Forgets every reading so far. */
void health_reset(struct health_monitor *monitor);
