/* What can be asked of a running player, and how a line of text says it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The longest line, with its line feed. */
#define REQUEST_LINE_MAX 4096
#define REQUEST_PROBLEM_MAX 256

enum request_kind {
	REQUEST_STATUS,
	REQUEST_NEXT,
	REQUEST_PREVIOUS,
	REQUEST_GOTO, /* name */
	REQUEST_HOLD,
	REQUEST_RESUME,
	REQUEST_SET, /* name, value */
	REQUEST_RESET,
	REQUEST_FREEZE,
	REQUEST_BLACKOUT,
	REQUEST_RESEED,
	REQUEST_BURST,
	REQUEST_TAP,
	REQUEST_OVERLAY,
	REQUEST_FIRE, /* name */
	REQUEST_LEARN, /* name */
	REQUEST_FORGET, /* name */
	REQUEST_SAVE, /* name */
	REQUEST_ALIGN, /* name */
	REQUEST_SNAPSHOT,
	REQUEST_RELOAD,
	REQUEST_QUIT,
	REQUEST_COUNT,
};

/* The word that may follow a toggle. */
enum request_state {
	STATE_UNSAID,
	STATE_OFF,
	STATE_ON,
};

/* A string is printable UTF-8 and not empty, or NULL if the verb does not take it. */
struct request {
	enum request_kind kind;
	const char *name, *value;
	enum request_state state;
};

struct verb {
	const char *word;
	const char *name, *value; /* what usage calls each; NULL if it is not taken */
	const char *file; /* a last operand that `throng ctl` keeps to itself; may be NULL */
	const char *help;
	bool toggle; /* it may end with `on` or `off` */
	bool query; /* it changes nothing, so is pointless once its client has gone */
};

extern const struct verb request_verbs[REQUEST_COUNT];

/* REQUEST_COUNT, with the reason in `problem`, if there is no such verb. */
enum request_kind request_find(const char *word, char problem[REQUEST_PROBLEM_MAX]);

/*
 * Reads `length` bytes, any at all, which a NUL follows. Blanks separate the words, and a value is
 * the rest of the line. Cuts up `line`, and the request points into it. After false, `problem`
 * says why.
 */
bool request_parse(
	struct request *request, char *line, size_t length, char problem[REQUEST_PROBLEM_MAX]);
