/* Parses the command line into a struct options. */
#pragma once

#include "cli/options.h"

enum parse_result {
	PARSE_RUN,
	PARSE_ANSWERED, /* the help or the version has been printed */
	PARSE_REFUSED, /* the mistake has been printed */
};

/* Call it once only, because getopt_long keeps its state in global variables. */
enum parse_result options_parse(struct options *options, int argc, char **argv);
