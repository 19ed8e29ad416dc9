/* Takes pictures for `ctl snapshot`, and reads them from the GPU gradually so no frame is late. */
#pragma once

#include <systemd/sd-event.h>

#include "gpu/gpu.h"
#include "input/socket/request.h"
#include "render/screen.h"

struct snapshots;

/* Logs why and returns NULL on failure. */
struct snapshots *snapshots_create(sd_event *loop);
/* If a picture may be under way, call snapshots_cancel first. Takes NULL. */
void snapshots_destroy(struct snapshots *snapshots);

/* Replies with a picture of a coming frame. */
void snapshots_request(struct snapshots *snapshots, struct reply_to reply_to);
/* Call in each frame. If a picture is wanted, `draw` repeats the frame in a target like `shape`. */
void snapshots_take(struct snapshots *snapshots, struct gpu *gpu, struct screen_target shape,
	void (*draw)(void *data, const struct screen_target *target), void *data);
/* Refuses every waiting client, and frees what is on the GPU, whose context must be current. */
void snapshots_cancel(struct snapshots *snapshots, const char *why);
