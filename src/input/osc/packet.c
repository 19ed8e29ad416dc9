/* Unpacks bundles, and converts between liblo's messages and struct osc_message. */
#include "input/osc/packet.h"

#include <arpa/inet.h>
#include <lo/lo.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BUNDLE_MARK "#bundle"
/* The bytes of the mark and of the time tag that follows it. */
#define BUNDLE_HEAD 16
#define BUNDLE_DEPTH_MAX 8
#define WORD 4
#define MALFORMED "it is not well-formed OSC"
#define BLANKS " \t\r\n"

/* Button panels send a number as text when it comes from a text field or a variable. */
static struct osc_argument argument_of_text(const char *text) {
	char *end;
	double number = strtod(text, &end);
	bool numeral = end != text && !end[strspn(end, BLANKS)] && isfinite(number) &&
		!text[strspn(text, BLANKS "+-.0123456789eE")];
	return (struct osc_argument){numeral ? OSC_NUMERAL : OSC_TEXT, numeral ? number : 0, text};
}

/* liblo aligns an argument only to 4 bytes, so none is read through its union. */
static struct osc_argument argument_of(char type, const void *bytes) {
	union {
		int32_t i;
		int64_t h;
		float f;
		double d;
	} value;
	switch (type) {
	case LO_INT32:
		memcpy(&value.i, bytes, sizeof(value.i));
		return (struct osc_argument){OSC_INTEGER, .number = value.i};
	case LO_INT64:
		memcpy(&value.h, bytes, sizeof(value.h));
		return (struct osc_argument){OSC_INTEGER, .number = (double)value.h};
	case LO_FLOAT:
		memcpy(&value.f, bytes, sizeof(value.f));
		return (struct osc_argument){OSC_FLOAT, .number = value.f};
	case LO_DOUBLE:
		memcpy(&value.d, bytes, sizeof(value.d));
		return (struct osc_argument){OSC_FLOAT, .number = value.d};
	case LO_TRUE:
	case LO_FALSE:
		return (struct osc_argument){OSC_SWITCH, .number = type == LO_TRUE};
	default:
		return argument_of_text(bytes);
	}
}

/* Passes the message to the reader and returns NULL, or else returns what is wrong with it. */
static const char *read_message(char *bytes, size_t size, const struct osc_reader *reader) {
	struct osc_message message = {.address = bytes};
	size_t types_at = (size_t)lo_strsize(bytes);
	if (types_at == size) {
		/* Old senders leave the types out when there are none. */
		reader->message(reader->data, &message);
		return NULL;
	}
	const char *types = lo_get_path(bytes + types_at, (ssize_t)(size - types_at));
	if (!types || *types++ != ',') {
		return MALFORMED;
	}
	/* Check the types first, because liblo reads past the end of a blob that is cut short. */
	if (types[strspn(types, "ihfdsSTFNI")]) {
		return "only numbers, text, true and false are understood";
	}
	lo_message parsed = lo_message_deserialise(bytes, size, NULL);
	if (!parsed) {
		return MALFORMED;
	}
	bool finite = true;
	for (int i = 0; types[i] && message.count < OSC_ARGUMENTS_MAX; i++) {
		if (types[i] == LO_NIL || types[i] == LO_INFINITUM) {
			continue;
		}
		struct osc_argument argument = argument_of(types[i], lo_message_get_argv(parsed)[i]);
		finite &= isfinite(argument.number) != 0;
		if (!argument.text || argument.text[0]) {
			message.arguments[message.count++] = argument;
		}
	}
	if (finite) {
		reader->message(reader->data, &message);
	}
	lo_message_free(parsed);
	return finite ? NULL : "its value is not a finite number";
}

/* liblo opens bundles only inside a server of its own, which queues future ones without limit. */
static void read_element(char *bytes, size_t size, int depth, const struct osc_reader *reader) {
	const char *address = lo_get_path(bytes, (ssize_t)size);
	if (address && address[0] == '/') {
		const char *why = read_message(bytes, size, reader);
		if (why) {
			reader->refuse(reader->data, address, why);
		}
		return;
	}
	bool bundle = address && strcmp(address, BUNDLE_MARK) == 0 && depth < BUNDLE_DEPTH_MAX;
	size_t at = BUNDLE_HEAD;
	while (bundle && at + WORD < size) {
		uint32_t length;
		memcpy(&length, bytes + at, WORD);
		length = ntohl(length);
		if (length == 0 || length % WORD != 0 || length > size - at - WORD) {
			break;
		}
		read_element(bytes + at + WORD, length, depth + 1, reader);
		at += WORD + length;
	}
	if (!bundle || at != size) {
		reader->refuse(reader->data, NULL, MALFORMED);
	}
}

void osc_packet_read(char *bytes, size_t size, const struct osc_reader *reader) {
	read_element(bytes, size, 0, reader);
}

static int add_argument(lo_message message, const struct osc_argument *argument) {
	if (argument->text) {
		return lo_message_add_string(message, argument->text);
	}
	return argument->type == OSC_FLOAT
		? lo_message_add_float(message, (float)argument->number)
		: lo_message_add_int32(message, (int32_t)fmin(argument->number, INT32_MAX));
}

size_t osc_packet_write(const struct osc_message *message, char *bytes, size_t size) {
	lo_message built = lo_message_new();
	if (!built) {
		return 0;
	}
	bool whole = true;
	for (int i = 0; i < message->count; i++) {
		whole &= add_argument(built, &message->arguments[i]) == 0;
	}
	size_t length = 0;
	if (whole && lo_message_length(built, message->address) <= size) {
		lo_message_serialise(built, message->address, bytes, &length);
	}
	lo_message_free(built);
	return length;
}
