#define LOG_MODULE "evdev"
#include "input/evdev_porter.h"

#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "base/log.h"
#include "base/loop.h"
#include "base/utf8.h"

/* Few enough that the answers always fit in the socket. */
#define OPENING_MAX 64

struct errand {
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
	int ends[2]; /* the loop's and the thread's */
	sd_event_source *reader;
	pthread_t thread;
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

static void run_errand(struct errand *errand) {
	switch (errand->kind) {
	case OPEN:
		errand->error = open_node(errand->path, &errand->handle);
		if (!errand->error && errand->grab) {
			set_grab(errand->handle, true);
		}
		break;
	case GRAB:
		set_grab(errand->handle, errand->grab);
		break;
	case CLOSE:
		libevdev_free(errand->handle.state);
		close(errand->handle.fd);
		break;
	}
}

static void *work(void *data) {
	int end = ((const struct porter *)data)->ends[1];
	struct errand errand;
	while (TEMP_FAILURE_RETRY(recv(end, &errand, sizeof(errand), 0)) == sizeof(errand)) {
		run_errand(&errand);
		if (errand.kind == OPEN) {
			send(end, &errand, sizeof(errand), MSG_NOSIGNAL);
		}
	}
	return NULL;
}

static bool take_answer(struct porter *porter, int flags) {
	struct errand errand;
	if (TEMP_FAILURE_RETRY(recv(porter->ends[0], &errand, sizeof(errand), flags)) !=
		sizeof(errand)) {
		return false;
	}
	porter->opening--;
	porter->opened(errand.data, errand.handle, errand.error);
	return true;
}

static int on_answer(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	take_answer(data, MSG_DONTWAIT);
	return 0;
}

static void release(struct porter *porter) {
	sd_event_source_disable_unref(porter->reader);
	close(porter->ends[0]);
	close(porter->ends[1]);
	free(porter);
}

struct porter *porter_create(sd_event *loop, porter_opened opened) {
	int ends[2];
	struct porter *porter = malloc(sizeof(*porter));
	if (!porter || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
		free(porter);
		return NULL;
	}
	*porter = (struct porter){
		.opened = opened,
		.ends = {ends[0], ends[1]},
		.reader = loop_add_reader(loop, ends[0], on_answer, porter),
	};
	if (!porter->reader || !loop_start_thread(&porter->thread, work, porter)) {
		release(porter);
		return NULL;
	}
	return porter;
}

void porter_destroy(struct porter *porter) {
	if (porter) {
		shutdown(porter->ends[0], SHUT_WR);
		pthread_join(porter->thread, NULL);
		release(porter);
	}
}

static bool hand_over(const struct porter *porter, struct errand errand, int flags) {
	return TEMP_FAILURE_RETRY(send(
			   porter->ends[0], &errand, sizeof(errand), flags | MSG_NOSIGNAL)) == sizeof(errand);
}

bool porter_open(struct porter *porter, const char *path, bool grab, void *data) {
	bool taken = porter->opening < OPENING_MAX &&
		hand_over(porter, (struct errand){.kind = OPEN, .path = path, .grab = grab, .data = data},
			MSG_DONTWAIT);
	porter->opening += taken;
	return taken;
}

/* These two must not be lost. They could wait only behind hundreds of other errands. */

void porter_grab(struct porter *porter, struct evdev_handle handle, bool grab) {
	hand_over(porter, (struct errand){.kind = GRAB, .handle = handle, .grab = grab}, 0);
}

void porter_close(struct porter *porter, struct evdev_handle handle) {
	hand_over(porter, (struct errand){.kind = CLOSE, .handle = handle}, 0);
}

void porter_wait(struct porter *porter) {
	while (porter->opening > 0 && take_answer(porter, 0)) {
	}
}
