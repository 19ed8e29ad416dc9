/* Sends each open, grab and close to the thread as a job. Only an open has a reply. */
#define LOG_MODULE "evdev"
#include "input/evdev/opener.h"

#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <limits.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "base/log.h"
#include "base/utf8.h"

/* The replies to this many opens always fit in the worker's socket. */
#define OPENING_MAX 64

struct opener_job {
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

/* This avoids libevdev_grab, as the loop may be using libevdev's state. The name never changes. */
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

static void run_job(struct opener_job *job) {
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
	struct opener_job job;
	while (worker_await(&opener->worker, &job, sizeof(job), -1)) {
		run_job(&job);
		if (job.kind == OPEN) {
			worker_reply(&opener->worker, &job);
		}
	}
	return NULL;
}

static void on_reply(void *data, void *reply) {
	struct device_opener *opener = data;
	const struct opener_job *job = reply;
	opener->opening--;
	opener->opened(job->data, job->handle, job->error);
}

bool device_opener_init(struct device_opener *opener, sd_event *loop) {
	return worker_start(&opener->worker, loop,
		(struct worker_config){work, sizeof(struct opener_job), on_reply, .data = opener});
}

void device_opener_finish(struct device_opener *opener) {
	worker_finish(&opener->worker);
}

bool device_opener_open(struct device_opener *opener, const char *path, bool grab, void *data) {
	struct opener_job job = {.kind = OPEN, .path = path, .grab = grab, .data = data};
	bool taken = opener->opening < OPENING_MAX && worker_send(&opener->worker, &job, sizeof(job));
	opener->opening += taken;
	return taken;
}

/* A grab or a close must not be lost, so these two block if hundreds of jobs are waiting. */
void device_opener_grab(struct device_opener *opener, struct evdev_handle handle, bool grab) {
	struct opener_job job = {.kind = GRAB, .handle = handle, .grab = grab};
	worker_send_waiting(&opener->worker, &job, sizeof(job));
}

void device_opener_close(struct device_opener *opener, struct evdev_handle handle) {
	struct opener_job job = {.kind = CLOSE, .handle = handle};
	worker_send_waiting(&opener->worker, &job, sizeof(job));
}

void device_opener_wait(struct device_opener *opener) {
	while (opener->opening > 0 && worker_wait_for_reply(&opener->worker)) {
	}
}
