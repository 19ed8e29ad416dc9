/* The command line: its commands, its options, and the help that describes them. */
#pragma once

#include "cli/cli.h"

struct command_spec {
	const char *name;
	const char *operand; /* as the usage line shows it */
	const char *summary;
	const char *details; /* may be NULL */
};

struct option_spec {
	const char *name;
	const char *value; /* as the help shows it; NULL for a flag */
	unsigned commands; /* a bit for each enum command that takes it */
	const char *help;
	/* Returns NULL, or what should have been written. */
	const char *(*parse)(struct options *options, const char *text);
};

extern const struct command_spec command_specs[COMMAND_COUNT];
/* The last entry's name is NULL. */
extern const struct option_spec option_specs[];

/* COMMAND_COUNT if there is none of that name. */
enum command command_find(const char *name);

static inline bool option_applies(const struct option_spec *option, enum command command) {
	return option->commands & (1u << command);
}

void options_init(struct options *options, enum command command);

enum parse_result {
	PARSE_RUN,
	PARSE_ANSWERED, /* the help or the version has been printed */
	PARSE_REFUSED, /* the reason has been printed */
};

enum parse_result options_parse(struct options *options, int argc, char **argv);

/* Prints the message and where to find help. COMMAND_COUNT stands for no command in particular. */
void usage_error(enum command command, const char *format, ...)
	__attribute__((format(printf, 2, 3)));

/* COMMAND_COUNT gives the overview. */
void help_print(enum command command);
