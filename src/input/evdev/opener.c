#define LOG_MODULE "evdev"
#include "input/evdev/opener.h"

#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "base/log.h"
#include "base/utf8.h"
#include "base/worker.h"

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

struct device_opener {
	device_opener_opened opened;
	struct worker worker;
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
	const struct device_opener *opener = data;
	struct job job;
	while (worker_await(&opener->worker, &job, sizeof(job), -1)) {
		run_job(&job);
		if (job.kind == OPEN) {
			worker_reply(&opener->worker, &job, sizeof(job));
		}
	}
	return NULL;
}

static void handle_reply(struct device_opener *opener, const struct job *job) {
	opener->opening--;
	opener->opened(job->data, job->handle, job->error);
}

static int on_reply(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	struct device_opener *opener = data;
	struct job job;
	if (worker_collect(&opener->worker, &job, sizeof(job))) {
		handle_reply(opener, &job);
	}
	return 0;
}

struct device_opener *device_opener_create(sd_event *loop, device_opener_opened opened) {
	struct device_opener *opener = calloc(1, sizeof(*opener));
	if (!opener) {
		return NULL;
	}
	opener->opened = opened;
	if (!worker_start(&opener->worker, loop, work, on_reply, opener)) {
		device_opener_destroy(opener);
		return NULL;
	}
	return opener;
}

void device_opener_destroy(struct device_opener *opener) {
	if (opener) {
		worker_finish(&opener->worker);
		free(opener);
	}
}

bool device_opener_open(struct device_opener *opener, const char *path, bool grab, void *data) {
	struct job job = {.kind = OPEN, .path = path, .grab = grab, .data = data};
	bool taken = opener->opening < OPENING_MAX && worker_send(&opener->worker, &job, sizeof(job));
	opener->opening += taken;
	return taken;
}

/*
 * A grab or a close must not be lost, so these block, which happens only behind hundreds of jobs.
 */
void device_opener_grab(struct device_opener *opener, struct evdev_handle handle, bool grab) {
	struct job job = {.kind = GRAB, .handle = handle, .grab = grab};
	worker_send_waiting(&opener->worker, &job, sizeof(job));
}

void device_opener_close(struct device_opener *opener, struct evdev_handle handle) {
	struct job job = {.kind = CLOSE, .handle = handle};
	worker_send_waiting(&opener->worker, &job, sizeof(job));
}

void device_opener_wait(struct device_opener *opener) {
	struct job job;
	while (opener->opening > 0 && worker_collect_waiting(&opener->worker, &job, sizeof(job))) {
		handle_reply(opener, &job);
	}
}
