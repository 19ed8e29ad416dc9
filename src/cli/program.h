/* The part of main that throng and throng-preview share: parsing, logging and the exit status. */
#pragma once

#include "cli/run.h"

/* Calls `run` unless the command line is wrong, or only asks for help. Returns the exit status. */
int program_main(int argc, char **argv, int (*run)(const struct options *options));
