/* The program's exit statuses, and its message for a mistake on the command line. */
#pragma once

enum exit_status {
	STATUS_DONE = 0,
	STATUS_FAILED = 1, /* something went wrong at run time */
	STATUS_USAGE = 2, /* the command line or an input file is wrong */
};

/* Names the subcommand whose help usage_error recommends. The name is not copied. */
void usage_set_subcommand(const char *name);
/* Prints the message on standard error, followed by the command that prints the help. */
void usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
