/* Private to live/: something that hangs off the loop, such as the controllers or the overlay. */
#pragma once

#include <jansson.h>

#include "input/socket/request.h"
#include "render/screen.h"
#include "show/target.h"

struct live;

/* Any member may be NULL. */
struct part {
	/* Once the output and the player exist. False ends the show, so is not for a missing device. */
	bool (*start)(struct live *live);
	/* Called even if `start` was not, or failed. */
	void (*finish)(struct live *live);
	/* live->show is new. The old one lives until this returns. */
	void (*reload)(struct live *live);
	/* live->pause has changed. */
	void (*paused)(struct live *live);
	/* The GPU context is still current, and about to go. */
	void (*detach)(struct live *live);

	/* Before each frame is simulated. */
	void (*advance)(struct live *live, int64_t elapsed);
	/* Over each screen's finished picture, which is still bound; and again for a snapshot. */
	void (*draw)(struct live *live, const struct screen_target *target);
	/* That frame is on the screen. Also called four times a second while the show is paused. */
	void (*shown)(struct live *live, int64_t now);

	/* An action has been fired, by anything. */
	void (*act)(struct live *live, const struct target_ref *action);
	/* True if the request is this part's, which must then reply to it. */
	bool (*request)(struct live *live, uint64_t ticket, const struct request *request);
	/* Adds its members to what `ctl status` gives. */
	void (*status)(struct live *live, json_t *status);
};

extern const struct part aligning_part, controllers_part, darkness_part, governing_part,
	hearing_part, hud_part, recovery_part, remote_part, saving_part, shaders_part, trial_part;

/* All of them. Ends with NULL. */
extern const struct part *const parts[];

#define EACH_PART(hook, ...) \
	for (const struct part *const *part = parts; *part; part++) \
		if ((*part)->hook) \
	(*part)->hook(__VA_ARGS__)
