#define LOG_MODULE "evdev"
#include "input/evdev_porter.h"

#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "base/errand.h"
#include "base/log.h"
#include "base/utf8.h"

/* Few enough that the answers always fit in the socket. */
#define OPENING_MAX 64

struct job {
	enum {
		OPEN,
		GRAB,
		CLOSE
	} kind;
	const char *path;
	struct evdev_handle handle;
	bool grab;
	int error;
	void *data;
};

struct porter {
	porter_opened opened;
	struct errand errand;
	int opening;
};

/* Not through libevdev, whose state the loop may be using. A device's name never changes. */
static void set_grab(struct evdev_handle handle, bool grab) {
	if (ioctl(handle.fd, EVIOCGRAB, (unsigned long)grab) != 0 && errno == EBUSY) {
		char name[NAME_MAX];
		snprintf(name, sizeof(name), "%s", libevdev_get_name(handle.state));
		utf8_make_printable(name);
		log_warning(
			"another program has grabbed %s, which does nothing here until it lets go", name);
	}
}

/* Returns 0 or an errno. */
static int open_node(const char *path, struct evdev_handle *handle) {
	int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
	handle->writable = fd >= 0;
	handle->fd = fd >= 0 ? fd : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (handle->fd < 0) {
		return errno;
	}
	/* Events are otherwise stamped with the time of day. */
	int error = ioctl(handle->fd, EVIOCSCLOCKID, &(int){CLOCK_MONOTONIC}) != 0
		? errno
		: -libevdev_new_from_fd(handle->fd, &handle->state);
	if (error) {
		close(handle->fd);
	}
	return error;
}

static void run_job(struct job *job) {
	switch (job->kind) {
	case OPEN:
		job->error = open_node(job->path, &job->handle);
		if (!job->error && job->grab) {
			set_grab(job->handle, true);
		}
		break;
	case GRAB:
		set_grab(job->handle, job->grab);
		break;
	case CLOSE:
		libevdev_free(job->handle.state);
		close(job->handle.fd);
		break;
	}
}

static void *work(void *data) {
	const struct porter *porter = data;
	struct job job;
	while (errand_await(&porter->errand, &job, sizeof(job), -1)) {
		run_job(&job);
		if (job.kind == OPEN) {
			errand_reply(&porter->errand, &job, sizeof(job));
		}
	}
	return NULL;
}

static void take_answer(struct porter *porter, const struct job *job) {
	porter->opening--;
	porter->opened(job->data, job->handle, job->error);
}

static int on_answer(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	struct porter *porter = data;
	struct job job;
	if (errand_collect(&porter->errand, &job, sizeof(job))) {
		take_answer(porter, &job);
	}
	return 0;
}

struct porter *porter_create(sd_event *loop, porter_opened opened) {
	struct porter *porter = calloc(1, sizeof(*porter));
	if (!porter) {
		return NULL;
	}
	porter->opened = opened;
	if (!errand_start(&porter->errand, loop, work, on_answer, porter)) {
		porter_destroy(porter);
		return NULL;
	}
	return porter;
}

void porter_destroy(struct porter *porter) {
	if (porter) {
		errand_finish(&porter->errand);
		free(porter);
	}
}

bool porter_open(struct porter *porter, const char *path, bool grab, void *data) {
	struct job job = {.kind = OPEN, .path = path, .grab = grab, .data = data};
	bool taken = porter->opening < OPENING_MAX && errand_send(&porter->errand, &job, sizeof(job));
	porter->opening += taken;
	return taken;
}

/* These two must not be lost. They could wait only behind hundreds of other jobs. */
void porter_grab(struct porter *porter, struct evdev_handle handle, bool grab) {
	struct job job = {.kind = GRAB, .handle = handle, .grab = grab};
	errand_send_waiting(&porter->errand, &job, sizeof(job));
}

void porter_close(struct porter *porter, struct evdev_handle handle) {
	struct job job = {.kind = CLOSE, .handle = handle};
	errand_send_waiting(&porter->errand, &job, sizeof(job));
}

void porter_wait(struct porter *porter) {
	struct job job;
	while (porter->opening > 0 && errand_collect_waiting(&porter->errand, &job, sizeof(job))) {
		take_answer(porter, &job);
	}
}
