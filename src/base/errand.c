#define LOG_MODULE "loop"
#include "base/errand.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/log.h"
#include "base/loop.h"

bool errand_start(struct errand *errand, sd_event *loop, void *(*work)(void *data),
	sd_event_io_handler_t on_message, void *data) {
	int ends[2];
	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
		log_errno("cannot start a thread");
		return false;
	}
	*errand = (struct errand){.loop_end = ends[0], .thread_end = ends[1], .open = true};
	errand->source = loop_add_reader(loop, errand->loop_end, on_message, data);
	errand->running = errand->source && loop_start_thread(&errand->thread, work, data);
	return errand->running;
}

void errand_stop(struct errand *errand) {
	errand->source = sd_event_source_disable_unref(errand->source);
	if (errand->running) {
		shutdown(errand->loop_end, SHUT_RDWR);
		pthread_join(errand->thread, NULL);
		errand->running = false;
	}
}

void errand_finish(struct errand *errand) {
	errand_stop(errand);
	if (errand->open) {
		close(errand->loop_end);
		close(errand->thread_end);
	}
	*errand = (struct errand){0};
}

bool errand_send(const struct errand *errand, const void *message, size_t size) {
	return errand->open && send(errand->loop_end, message, size, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

bool errand_collect(const struct errand *errand, void *message, size_t size) {
	return errand->open && recv(errand->loop_end, message, size, MSG_DONTWAIT) == (ssize_t)size;
}

bool errand_send_waiting(const struct errand *errand, const void *message, size_t size) {
	return errand->open &&
		TEMP_FAILURE_RETRY(send(errand->loop_end, message, size, MSG_NOSIGNAL)) > 0;
}

bool errand_collect_waiting(const struct errand *errand, void *message, size_t size) {
	return errand->open &&
		TEMP_FAILURE_RETRY(recv(errand->loop_end, message, size, 0)) == (ssize_t)size;
}

bool errand_await(const struct errand *errand, void *message, size_t size, int ms) {
	struct pollfd end = {.fd = errand->thread_end, .events = POLLIN};
	int ready;
	while ((ready = poll(&end, 1, ms)) < 0 && errno == EINTR) {
	}
	return ready == 0 || recv(errand->thread_end, message, size, 0) > 0;
}

bool errand_reply(const struct errand *errand, const void *message, size_t size) {
	return send(errand->thread_end, message, size, MSG_NOSIGNAL) > 0;
}
