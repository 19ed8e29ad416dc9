/* A short message for the performer, such as "Saved web.cfg", which the overlay shows briefly. */
#pragma once

#include <stdint.h>

/* Start from all zeros. */
struct toast {
	char text[256]; /* any bytes; empty until the first message */
	int64_t shown_at; /* on the monotonic clock */
};

/* Replaces the last message. */
void toast_show(struct toast *toast, const char *format, ...) __attribute__((format(printf, 2, 3)));
