/* OSC messages to and from the bytes of a datagram, through liblo. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define OSC_PACKET_MAX 8192
#define OSC_ARGUMENTS_MAX 3

enum osc_type {
	OSC_FLOAT, /* always finite */
	OSC_INTEGER,
	OSC_SWITCH, /* 0 or 1; sent as an integer */
	OSC_TEXT, /* any bytes */
};

struct osc_argument {
	enum osc_type type;
	double number;
	const char *text;
};

struct osc_message {
	const char *address; /* any bytes */
	int count; /* a nil or an impulse is not counted */
	struct osc_argument arguments[OSC_ARGUMENTS_MAX];
};

/* What either is given lasts only for the call. */
struct osc_reader {
	void (*message)(void *data, const struct osc_message *message);
	/* `address` is NULL if there is none to be read. */
	void (*refuse)(void *data, const char *address, const char *why);
	void *data;
};

/* Hands over a message, or those of a bundle in order, whatever its time tag. Takes any bytes. */
void osc_packet_read(char *bytes, size_t size, const struct osc_reader *reader);

/* Returns the length, or 0 if it does not fit or memory has run out. */
size_t osc_packet_write(const struct osc_message *message, char *bytes, size_t size);
