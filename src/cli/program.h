/* What throng and throng-preview both do around a command. */
#pragma once

#include "cli/cli.h"

/* Calls `run` unless the command line is wrong, or only asks for help. Returns the exit status. */
int program_main(int argc, char **argv, int (*run)(const struct options *options));
