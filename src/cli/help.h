/* Prints --help from the tables of subcommands, options and socket requests. */
#pragma once

#include "cli/subcommands.h"
#include "input/socket/request.h"

#define CTL_USAGE_MAX 64

/* SUBCOMMAND_COUNT prints the overview of all subcommands. */
void help_print(enum subcommand command);
/* Writes a request with its operands, as in "goto NAME", and returns `usage`. */
const char *ctl_usage(const struct verb *verb, char usage[CTL_USAGE_MAX]);
