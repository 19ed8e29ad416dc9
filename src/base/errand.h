/* A thread beside the loop, for work that may block, and a socket of messages each way. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <systemd/sd-event.h>

/* Start from all zeros. */
struct errand {
	int loop_end, thread_end;
	sd_event_source *source;
	pthread_t thread;
	bool open, running;
};

/*
 * Runs `work` on the thread, and `on_message` from the loop while a message waits for it. Both get
 * `data`. Logs why and returns false on failure.
 */
bool errand_start(struct errand *errand, sd_event *loop, void *(*work)(void *data),
	sd_event_io_handler_t on_message, void *data);
/* Waits for the thread, which has what was sent and then sees the end. Its last replies remain. */
void errand_stop(struct errand *errand);
void errand_finish(struct errand *errand);

/* For the loop. Neither blocks. */
bool errand_send(const struct errand *errand, const void *message, size_t size);
bool errand_collect(const struct errand *errand, void *message, size_t size);

/* The same, but these block: for a message that must not be lost, or a reply that is needed now. */
bool errand_send_waiting(const struct errand *errand, const void *message, size_t size);
bool errand_collect_waiting(const struct errand *errand, void *message, size_t size);

/*
 * For the thread. Waits for a message for up to `ms`, or with -1 for ever, and leaves `message` as
 * it is if none comes. False once it is to stop.
 */
bool errand_await(const struct errand *errand, void *message, size_t size, int ms);
/* False if the loop will never see it. */
bool errand_reply(const struct errand *errand, const void *message, size_t size);
