/* Decodes OSC messages from the bytes of a datagram, and encodes them, through liblo. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define OSC_PACKET_MAX 8192
/* Any further arguments are left out. */
#define OSC_ARGUMENTS_MAX 16

enum osc_type {
	OSC_FLOAT, /* always finite */
	OSC_INTEGER,
	OSC_SWITCH, /* 0 or 1; sent as an integer */
	OSC_TEXT, /* any bytes */
	OSC_NUMERAL, /* text that spells a finite decimal number: it has both `text` and `number` */
};

struct osc_argument {
	enum osc_type type;
	double number;
	const char *text;
};

static inline bool osc_is_number(const struct osc_argument *argument) {
	return argument->type != OSC_TEXT && argument->type != OSC_SWITCH;
}

struct osc_message {
	const char *address; /* any bytes */
	int count; /* a nil, an impulse or empty text is not counted */
	struct osc_argument arguments[OSC_ARGUMENTS_MAX];
};

/* The arguments of each callback last only for the call. */
struct osc_reader {
	void (*message)(void *data, const struct osc_message *message);
	/* Reports something that could not be decoded. `address` is NULL if it had none. */
	void (*refuse)(void *data, const char *address, const char *why);
	void *data;
};

/* Hands over a message, or those of a bundle in order, whatever its time tag. Takes any bytes. */
void osc_packet_read(char *bytes, size_t size, const struct osc_reader *reader);

/* Returns the length, or 0 if it does not fit or memory has run out. */
size_t osc_packet_write(const struct osc_message *message, char *bytes, size_t size);
