/* Tells systemd, if it is there, of readiness and status, and feeds its watchdog. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SERVICE_STATUS_MAX 768

struct service {
	bool ready;
	char status[SERVICE_STATUS_MAX];
	int64_t timeout; /* of the watchdog; 0 if there is none */
	int64_t next_feed;
};

/* Whether systemd started this process, and is waiting to hear from it. */
bool service_is_present(void);

void service_init(struct service *service);
/* Tells systemd that the player is stopping. */
void service_finish(struct service *service);

/* Sends the text if it is new. It may hold any bytes. */
void service_set_status(struct service *service, const char *text);
/*
 * Reports readiness and feeds the watchdog. Call it only when a frame has reached the screen, or
 * none needs to: a loop that runs without showing frames is not healthy.
 */
void service_alive(struct service *service, int64_t now);

/* Lengthens the watchdog's timeout to minutes while shaders are compiled, and then restores it. */
void service_set_preparing(struct service *service, bool preparing);
/* Feeds the watchdog after each step of that preparation. */
void service_note_progress(const struct service *service);
