/* A worker thread for jobs that may block, which exchanges messages with the event loop. */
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
/*
 * Waits for the thread to handle the messages already sent and end. Its replies can still be
 * collected.
 */
void worker_stop(struct worker *worker);
void worker_finish(struct worker *worker);

/* The loop sends a message, or collects a reply. Neither blocks. */
bool worker_send(const struct worker *worker, const void *message, size_t size);
bool worker_collect(const struct worker *worker, void *message, size_t size);

/* These two block. Use them for a message that must not be lost, or a reply that is needed now. */
bool worker_send_waiting(const struct worker *worker, const void *message, size_t size);
bool worker_collect_waiting(const struct worker *worker, void *message, size_t size);

/*
 * The thread waits for a message for up to `ms`, or with -1 for ever. `message` stays as it is if
 * none comes. Returns false once the thread is to stop.
 */
bool worker_await(const struct worker *worker, void *message, size_t size, int ms);
/* The thread sends a reply. Returns false if the loop will never see it. */
bool worker_reply(const struct worker *worker, const void *message, size_t size);
