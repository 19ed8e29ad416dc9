#define LOG_MODULE "loop"
#include "base/worker.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/log.h"
#include "base/loop.h"

bool worker_start(struct worker *worker, sd_event *loop, void *(*work)(void *data),
	sd_event_io_handler_t on_message, void *data) {
	int ends[2];
	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
		log_errno("cannot start a thread");
		return false;
	}
	*worker = (struct worker){.loop_end = ends[0], .thread_end = ends[1], .open = true};
	worker->source = loop_add_reader(loop, worker->loop_end, on_message, data);
	worker->running = worker->source && loop_start_thread(&worker->thread, work, data);
	return worker->running;
}

void worker_stop(struct worker *worker) {
	worker->source = sd_event_source_disable_unref(worker->source);
	if (worker->running) {
		shutdown(worker->loop_end, SHUT_RDWR);
		pthread_join(worker->thread, NULL);
		worker->running = false;
	}
}

void worker_finish(struct worker *worker) {
	worker_stop(worker);
	if (worker->open) {
		close(worker->loop_end);
		close(worker->thread_end);
	}
	*worker = (struct worker){0};
}

bool worker_send(const struct worker *worker, const void *message, size_t size) {
	return worker->open && send(worker->loop_end, message, size, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

bool worker_collect(const struct worker *worker, void *message, size_t size) {
	return worker->open && recv(worker->loop_end, message, size, MSG_DONTWAIT) == (ssize_t)size;
}

bool worker_send_waiting(const struct worker *worker, const void *message, size_t size) {
	return worker->open &&
		TEMP_FAILURE_RETRY(send(worker->loop_end, message, size, MSG_NOSIGNAL)) > 0;
}

bool worker_collect_waiting(const struct worker *worker, void *message, size_t size) {
	return worker->open &&
		TEMP_FAILURE_RETRY(recv(worker->loop_end, message, size, 0)) == (ssize_t)size;
}

bool worker_await(const struct worker *worker, void *message, size_t size, int ms) {
	struct pollfd end = {.fd = worker->thread_end, .events = POLLIN};
	int ready;
	while ((ready = poll(&end, 1, ms)) < 0 && errno == EINTR) {
	}
	return ready == 0 || recv(worker->thread_end, message, size, 0) > 0;
}

bool worker_reply(const struct worker *worker, const void *message, size_t size) {
	return send(worker->thread_end, message, size, MSG_NOSIGNAL) > 0;
}
