#include "base/usage.h"

#include <stdarg.h>
#include <stdio.h>

static const char *subcommand = "";

void usage_set_subcommand(const char *name) {
	subcommand = name;
}

void usage_error(const char *format, ...) {
	fputs("throng: ", stderr);
	va_list arguments;
	va_start(arguments, format);
	vfprintf(stderr, format, arguments);
	va_end(arguments);
	fprintf(stderr, "\nSee `throng %s%s--help`.\n", subcommand, *subcommand ? " " : "");
}
