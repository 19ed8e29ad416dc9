/* The subcommands, such as `throng render`, with their entry points and their --help. */
#pragma once

#include "cli/options.h"

struct subcommand_spec {
	const char *name;
	int (*run)(const struct options *options);
	const char *operand; /* as the usage line shows it */
	const char *summary;
	const char *details; /* may be NULL */
};

extern const struct subcommand_spec subcommands[SUBCOMMAND_COUNT];

/* Returns SUBCOMMAND_COUNT if no subcommand has that name. */
enum subcommand subcommand_find(const char *name);
/* SUBCOMMAND_COUNT prints the overview of all subcommands. */
void subcommand_print_help(enum subcommand command);
