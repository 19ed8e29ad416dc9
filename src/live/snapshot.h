/* Pictures for `ctl snapshot`, fetched from the GPU over several frames so that none is late. */
#pragma once

#include "gpu/readback.h"
#include "input/socket/server.h"
#include "render/screen.h"

#define SNAPSHOT_TICKETS_MAX SERVER_CLIENTS_MAX

struct snapshot_tickets {
	uint64_t items[SNAPSHOT_TICKETS_MAX];
	int count;
};

struct picture;

struct snapshots {
	struct server *server;
	sd_event_source *timer;
	struct snapshot_tickets asking; /* for the next picture */

	/* The picture on its way. */
	struct snapshot_tickets waiting;
	struct gpu *gpu; /* NULL if there is none */
	struct render_target target;
	struct readback readback;
	struct picture *picture;
	const uint8_t *mapped;
	size_t copied;
};

/* Logs why and returns false on failure. The other calls are also safe on all zeros. */
bool snapshots_init(struct snapshots *snapshots, sd_event *loop, struct server *server);
/* After snapshots_cancel. */
void snapshots_finish(struct snapshots *snapshots);

void snapshots_ask(struct snapshots *snapshots, uint64_t ticket);
/* Call in each frame, which `draw` repeats for a target like `shape` if someone has asked. */
void snapshots_take(struct snapshots *snapshots, struct gpu *gpu, struct screen_target shape,
	void (*draw)(void *data, const struct screen_target *target), void *data);
/* Refuses all who wait, and lets go of the GPU, whose context must still be current. */
void snapshots_cancel(struct snapshots *snapshots, const char *why);
