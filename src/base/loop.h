/*
 * Adds timers, descriptors and signals to the one sd-event loop. Each loop_add function logs why
 * and returns NULL on failure. Free a source with sd_event_source_disable_unref.
 */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <systemd/sd-event.h>

typedef void loop_handler(void *data);

/* A timer that does nothing until it is set. */
sd_event_source *loop_add_timer(sd_event *loop, loop_handler *handler, void *data);
/* Calls `handler` while `fd` is readable or dead. The descriptor stays the caller's. */
sd_event_source *loop_add_reader(sd_event *loop, int fd, loop_handler *handler, void *data);
/* For a reader's handler: whether its descriptor has reported an error or a hang-up. */
bool loop_reader_is_dead(sd_event_source *reader);
/* Blocks the signal in this thread, and in threads made later. */
sd_event_source *loop_add_signal(
	sd_event *loop, int signal, sd_event_signal_handler_t handler, void *data);

/* Starts a thread with every signal blocked, so that signals reach the loop. */
bool loop_start_thread(pthread_t *thread, void *(*run)(void *data), void *data);

/* Fires the timer once, at `time` ns on the monotonic clock. That may be in the past. */
void loop_set_timer(sd_event_source *timer, int64_t time);
