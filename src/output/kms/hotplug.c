#define LOG_MODULE "hotplug"
#include "output/kms/hotplug.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/loop.h"
#include "base/uevents.h"
#include "output/kms/hash.h"

#define POLL_INTERVAL NS_PER_SECOND

struct hotplug {
	void (*changed)(void *data);
	void *data;
	struct uevents uevents;
	sd_event_source *timer;
	uint64_t statuses;
};

/*
 * What the kernel last heard from every connector. These files take no lock and talk to no display,
 * whereas even the ioctl that does not probe waits for a probe that the kernel has under way.
 */
static uint64_t hash_statuses(void) {
	uint64_t hash = HASH_START;
	glob_t files;
	if (glob("/sys/class/drm/card*-*/status", 0, NULL, &files) == 0) {
		for (size_t i = 0; i < files.gl_pathc; i++) {
			const char *path = files.gl_pathv[i];
			char initial = 0;
			int fd = open(path, O_RDONLY | O_CLOEXEC);
			if (fd < 0) {
				continue;
			}
			if (read(fd, &initial, 1) == 1) {
				hash = hash_add(hash_add(hash, path, strlen(path)), &initial, 1);
			}
			close(fd);
		}
	}
	globfree(&files);
	return hash;
}

static void on_timer(void *data) {
	struct hotplug *hotplug = data;
	uint64_t statuses = hash_statuses();
	if (statuses != hotplug->statuses) {
		hotplug->statuses = statuses;
		hotplug->changed(hotplug->data);
	}
	loop_set_timer(hotplug->timer, clock_now() + POLL_INTERVAL);
}

/* Any event will do: not all carry HOTPLUG=1, and one that was lost to an overrun counts too. */
static void on_uevent(void *data, struct udev_device *device) {
	(void)device;
	struct hotplug *hotplug = data;
	hotplug->statuses = hash_statuses();
	hotplug->changed(hotplug->data);
}

struct hotplug *hotplug_create(sd_event *loop, void (*changed)(void *data), void *data) {
	struct hotplug *hotplug = malloc(sizeof(*hotplug));
	if (!hotplug) {
		log_errno("cannot watch for displays");
		return NULL;
	}
	*hotplug = (struct hotplug){
		.changed = changed,
		.data = data,
		.timer = loop_add_timer(loop, on_timer, hotplug),
		.statuses = hash_statuses(),
	};
	if (!hotplug->timer) {
		free(hotplug);
		return NULL;
	}
	loop_set_timer(hotplug->timer, clock_now() + POLL_INTERVAL);
	if (!uevents_init(&hotplug->uevents, loop, "drm", on_uevent, hotplug)) {
		log_warning("cannot listen to udev, so displays are looked for only once a second");
	}
	return hotplug;
}

void hotplug_destroy(struct hotplug *hotplug) {
	if (hotplug) {
		sd_event_source_disable_unref(hotplug->timer);
		uevents_finish(&hotplug->uevents);
		free(hotplug);
	}
}
