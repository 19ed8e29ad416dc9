/* A worker thread for jobs that may block, which exchanges messages with the event loop. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <systemd/sd-event.h>

struct worker_config {
	void *(*work)(void *data); /* the thread's function */
	size_t reply_size; /* 0 if the thread never replies */
	void (*on_reply)(void *data, void *reply); /* is called from the loop */
	void (*discard)(void *reply); /* frees what an undelivered reply owns; may be NULL */
	void *data;
};

/* Start from all zeros. */
struct worker {
	struct worker_config config;
	int loop_end, thread_end;
	sd_event_source *source;
	void *reply; /* room for the reply that the loop is handling */
	pthread_t thread;
	bool open, running;
};

/* Logs why and returns false on failure. Call worker_finish either way. */
bool worker_start(struct worker *worker, sd_event *loop, struct worker_config config);
/* Waits for the thread to handle the messages already sent and end, and discards its replies. */
void worker_finish(struct worker *worker);

/* The loop sends a message. It does not block, and returns false if too many are waiting. */
bool worker_send(const struct worker *worker, const void *message, size_t size);

/* These two block. Use them for a message that must not be lost, or a reply that is needed now. */
bool worker_send_waiting(const struct worker *worker, const void *message, size_t size);
bool worker_wait_for_reply(const struct worker *worker);

/*
 * The thread waits for a message for up to `ms`, or with -1 for ever. `message` stays as it is if
 * none comes. Returns false once the thread is to stop.
 */
bool worker_await(const struct worker *worker, void *message, size_t size, int ms);
/* The thread sends a reply. If the loop will never see it, this discards it and returns false. */
bool worker_reply(const struct worker *worker, void *reply);
