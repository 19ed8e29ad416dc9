#define LOG_MODULE "loop"
#include "base/loop.h"

#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"

static sd_event_source *checked(int result, sd_event_source *source) {
	if (result < 0) {
		errno = -result;
		log_errno("cannot add to the event loop");
		return NULL;
	}
	return source;
}

/* The user data of a timer or a reader, which frees it. */
struct callback {
	loop_handler *handler;
	void *data;
	uint32_t events; /* the latest that epoll has reported for a reader */
};

static sd_event_source *with_callback(sd_event_source *source, loop_handler *handler, void *data) {
	struct callback *callback = source ? malloc(sizeof(*callback)) : NULL;
	if (!callback) {
		sd_event_source_disable_unref(source);
		return source ? checked(-ENOMEM, NULL) : NULL;
	}
	*callback = (struct callback){.handler = handler, .data = data};
	sd_event_source_set_userdata(source, callback);
	sd_event_source_set_destroy_callback(source, free);
	return source;
}

static int on_time(sd_event_source *source, uint64_t time, void *data) {
	(void)source;
	(void)time;
	const struct callback *callback = data;
	callback->handler(callback->data);
	return 0;
}

static int on_events(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	struct callback *callback = data;
	callback->events = events;
	callback->handler(callback->data);
	return 0;
}

sd_event_source *loop_add_timer(sd_event *loop, loop_handler *handler, void *data) {
	/* An accuracy of 0 would mean the default, a quarter of a second. */
	const uint64_t accuracy_us = 1;
	sd_event_source *source = NULL;
	int result =
		sd_event_add_time(loop, &source, CLOCK_MONOTONIC, UINT64_MAX, accuracy_us, on_time, NULL);
	return with_callback(checked(result, source), handler, data);
}

sd_event_source *loop_add_reader(sd_event *loop, int fd, loop_handler *handler, void *data) {
	sd_event_source *source = NULL;
	int result = sd_event_add_io(loop, &source, fd, EPOLLIN, on_events, NULL);
	return with_callback(checked(result, source), handler, data);
}

bool loop_reader_is_dead(sd_event_source *reader) {
	const struct callback *callback = sd_event_source_get_userdata(reader);
	return callback->events & (EPOLLERR | EPOLLHUP);
}

sd_event_source *loop_add_signal(
	sd_event *loop, int signal, sd_event_signal_handler_t handler, void *data) {
	/* sd-event can block it too, but would then unblock it while we are still shutting down. */
	sigset_t set;
	sigemptyset(&set);
	sigaddset(&set, signal);
	sigprocmask(SIG_BLOCK, &set, NULL);
	sd_event_source *source = NULL;
	int result = sd_event_add_signal(loop, &source, signal, handler, data);
	return checked(result, source);
}

bool loop_start_thread(pthread_t *thread, void *(*run)(void *data), void *data) {
	sigset_t all;
	sigset_t before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	int error = pthread_create(thread, NULL, run, data);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (error) {
		log_write(LOG_LEVEL_ERROR, LOG_MODULE, error, "cannot start a thread");
	}
	return error == 0;
}

void loop_set_timer(sd_event_source *timer, int64_t time) {
	sd_event_source_set_time(timer, (uint64_t)time / (uint64_t)NS_PER_US);
	sd_event_source_set_enabled(timer, SD_EVENT_ONESHOT);
}
