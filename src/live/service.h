/* What systemd is told: readiness, a line of status, and signs of life. Harmless without it. */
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
void service_finish(struct service *service);

/* Sends the text if it is new. It may hold any bytes. */
void service_set_status(struct service *service, const char *text);
/* A frame has reached the screen, or none needs to. A loop that merely turns is not healthy. */
void service_alive(struct service *service, int64_t now);

/* Gives the watchdog minutes while shaders are compiled, and afterwards its own time again. */
void service_set_preparing(struct service *service, bool preparing);
/* Another step of that has been done. */
void service_note_progress(const struct service *service);
