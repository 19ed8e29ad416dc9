/* The two threads talk through a socket pair, which keeps each message whole. */
#define LOG_MODULE "loop"
#include "base/worker.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/log.h"
#include "base/loop.h"

static bool receive_reply(const struct worker *worker, int flags) {
	size_t size = worker->config.reply_size;
	return size > 0 &&
		TEMP_FAILURE_RETRY(recv(worker->loop_end, worker->reply, size, flags)) == (ssize_t)size;
}

static bool deliver_reply(const struct worker *worker, int flags) {
	bool received = receive_reply(worker, flags);
	if (received) {
		worker->config.on_reply(worker->config.data, worker->reply);
	}
	return received;
}

static void on_readable(void *data) {
	deliver_reply(data, MSG_DONTWAIT);
}

bool worker_start(struct worker *worker, sd_event *loop, struct worker_config config) {
	*worker = (struct worker){
		.config = config, .reply = config.reply_size ? malloc(config.reply_size) : NULL};
	int ends[2];
	if ((config.reply_size && !worker->reply) ||
		socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
		log_errno("cannot start a thread");
		return false;
	}
	worker->loop_end = ends[0];
	worker->thread_end = ends[1];
	worker->open = true;
	worker->source = loop_add_reader(loop, worker->loop_end, on_readable, worker);
	worker->running =
		worker->source && loop_start_thread(&worker->thread, config.work, config.data);
	return worker->running;
}

void worker_finish(struct worker *worker) {
	sd_event_source_disable_unref(worker->source);
	if (worker->running) {
		shutdown(worker->loop_end, SHUT_RDWR);
		pthread_join(worker->thread, NULL);
		while (worker->config.discard && receive_reply(worker, MSG_DONTWAIT)) {
			worker->config.discard(worker->reply);
		}
	}
	if (worker->open) {
		close(worker->loop_end);
		close(worker->thread_end);
	}
	free(worker->reply);
	*worker = (struct worker){0};
}

bool worker_send(const struct worker *worker, const void *message, size_t size) {
	return worker->open && send(worker->loop_end, message, size, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

bool worker_send_waiting(const struct worker *worker, const void *message, size_t size) {
	return worker->open &&
		TEMP_FAILURE_RETRY(send(worker->loop_end, message, size, MSG_NOSIGNAL)) > 0;
}

bool worker_wait_for_reply(const struct worker *worker) {
	return worker->open && deliver_reply(worker, 0);
}

bool worker_await(const struct worker *worker, void *message, size_t size, int ms) {
	struct pollfd end = {.fd = worker->thread_end, .events = POLLIN};
	int ready;
	while ((ready = poll(&end, 1, ms)) < 0 && errno == EINTR) {
	}
	return ready == 0 || recv(worker->thread_end, message, size, 0) > 0;
}

bool worker_reply(const struct worker *worker, void *reply) {
	bool sent = send(worker->thread_end, reply, worker->config.reply_size, MSG_NOSIGNAL) > 0;
	if (!sent && worker->config.discard) {
		worker->config.discard(reply);
	}
	return sent;
}
