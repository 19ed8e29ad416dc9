#include "live/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/loop.h"

/* The pixels are copied out in slices, since a client may still be reading when the GPU goes. */
#define SLICE_BYTES ((size_t)1 << 19)
#define SLICE_WAIT (10 * NS_PER_MS)
#define POLL_INTERVAL (2 * NS_PER_MS)

struct picture {
	int users;
	uint8_t pixels[];
};

static void release(void *data) {
	struct picture *picture = data;
	if (picture && --picture->users == 0) {
		free(picture);
	}
}

static void refuse(struct server *server, struct snapshot_tickets *tickets, const char *why) {
	for (int i = 0; i < tickets->count; i++) {
		server_refuse(server, tickets->items[i], REFUSED_NOW, why);
	}
	tickets->count = 0;
}

/* `why` is for those who have not had the picture. */
static void end_picture(struct snapshots *snapshots, const char *why) {
	refuse(snapshots->server, &snapshots->waiting, why);
	if (snapshots->gpu) {
		readback_finish(&snapshots->readback, snapshots->gpu);
		render_target_finish(&snapshots->target, snapshots->gpu);
	}
	release(snapshots->picture);
	snapshots->gpu = NULL;
	snapshots->picture = NULL;
	snapshots->mapped = NULL;
	snapshots->copied = 0;
}

static void deliver(struct snapshots *snapshots) {
	struct picture *picture = snapshots->picture;
	picture->users += snapshots->waiting.count;
	for (int i = 0; i < snapshots->waiting.count; i++) {
		server_reply_picture(snapshots->server, snapshots->waiting.items[i], picture->pixels,
			snapshots->target.width, snapshots->target.height, release, picture);
	}
	snapshots->waiting.count = 0;
	end_picture(snapshots, NULL);
}

static int on_timer(sd_event_source *timer, uint64_t time, void *data) {
	struct snapshots *snapshots = data;
	if (!snapshots->gpu) {
		return 0;
	}
	if (!snapshots->mapped && !readback_ready(&snapshots->readback)) {
		loop_set_timer(timer, clock_now() + POLL_INTERVAL);
		return 0;
	}
	if (!snapshots->mapped && !(snapshots->mapped = readback_map(&snapshots->readback))) {
		end_picture(snapshots, "the GPU did not give the picture back");
		return 0;
	}
	size_t left = snapshots->readback.bytes - snapshots->copied;
	/* Where frames are slow, turns are rare, and a longer one is not noticed. */
	int64_t waited = clock_now() - (int64_t)time * NS_PER_US;
	size_t slice = SLICE_BYTES * (size_t)(1 + waited / SLICE_WAIT);
	slice = left < slice ? left : slice;
	memcpy(snapshots->picture->pixels + snapshots->copied, snapshots->mapped + snapshots->copied,
		slice);
	snapshots->copied += slice;
	if (slice == left) {
		deliver(snapshots);
	} else {
		loop_set_timer(timer, clock_now());
	}
	return 0;
}

bool snapshots_init(struct snapshots *snapshots, sd_event *loop, struct server *server) {
	*snapshots = (struct snapshots){.server = server};
	snapshots->timer = loop_add_timer(loop, on_timer, snapshots);
	return snapshots->timer != NULL;
}

void snapshots_finish(struct snapshots *snapshots) {
	sd_event_source_disable_unref(snapshots->timer);
}

void snapshots_ask(struct snapshots *snapshots, uint64_t ticket) {
	if (snapshots->asking.count == SNAPSHOT_TICKETS_MAX) {
		server_refuse(
			snapshots->server, ticket, REFUSED_NOW, "too many snapshots are awaited; try again");
	} else {
		snapshots->asking.items[snapshots->asking.count++] = ticket;
	}
}

void snapshots_take(struct snapshots *snapshots, struct gpu *gpu, struct screen_target shape,
	void (*draw)(void *data, const struct screen_target *target), void *data) {
	if (snapshots->asking.count == 0 || snapshots->gpu) {
		return;
	}
	snapshots->waiting = snapshots->asking;
	snapshots->asking.count = 0;
	snapshots->gpu = gpu;
	size_t bytes = (size_t)shape.width * (size_t)shape.height * 4;
	snapshots->picture = malloc(sizeof(struct picture) + bytes);
	if (snapshots->picture) {
		snapshots->picture->users = 1;
	}
	if (!snapshots->picture ||
		!render_target_init(&snapshots->target, gpu, shape.width, shape.height) ||
		!readback_init(&snapshots->readback, gpu, bytes)) {
		end_picture(snapshots, "there is no memory left for a snapshot");
		return;
	}
	shape.framebuffer = snapshots->target.framebuffer;
	draw(data, &shape);
	readback_start(&snapshots->readback, &snapshots->target);
	loop_set_timer(snapshots->timer, clock_now());
}

void snapshots_cancel(struct snapshots *snapshots, const char *why) {
	refuse(snapshots->server, &snapshots->asking, why);
	end_picture(snapshots, why);
}
