/* A thread beside the loop, for work that may block, and a socket of messages each way. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <systemd/sd-event.h>

/* Start from all zeros. */
struct worker {
	int loop_end, thread_end;
	sd_event_source *source;
	pthread_t thread;
	bool open, running;
};

/*
 * Runs `work` on the thread, and `on_message` from the loop while a message waits for it. Both get
 * `data`. Logs why and returns false on failure.
 */
bool worker_start(struct worker *worker, sd_event *loop, void *(*work)(void *data),
	sd_event_io_handler_t on_message, void *data);
/* Waits for the thread, which has what was sent and then sees the end. Its last replies remain. */
void worker_stop(struct worker *worker);
void worker_finish(struct worker *worker);

/* For the loop. Neither blocks. */
bool worker_send(const struct worker *worker, const void *message, size_t size);
bool worker_collect(const struct worker *worker, void *message, size_t size);

/* The same, but these block: for a message that must not be lost, or a reply that is needed now. */
bool worker_send_waiting(const struct worker *worker, const void *message, size_t size);
bool worker_collect_waiting(const struct worker *worker, void *message, size_t size);

/*
 * For the thread. Waits for a message for up to `ms`, or with -1 for ever, and leaves `message` as
 * it is if none comes. False once it is to stop.
 */
bool worker_await(const struct worker *worker, void *message, size_t size, int ms);
/* False if the loop will never see it. */
bool worker_reply(const struct worker *worker, const void *message, size_t size);
