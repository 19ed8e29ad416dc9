/* The listings behind `throng list`. Each is built once, as JSON, and may be printed as text. */
#pragma once

#include <jansson.h>

#include "cli/cli.h"

struct listing {
	const char *name;
	/* An array of objects. Logs why and returns NULL if it cannot be had. */
	json_t *(*collect)(const struct options *options);
	void (*print)(const json_t *items);
};

extern const struct listing preset_listing;
extern const struct listing palette_listing;
extern const struct listing param_listing;
extern const struct listing target_listing;
extern const struct listing display_listing;
extern const struct listing input_listing;

/* The length of the longest text that the items have under `key`, for lining up a column. */
int list_width(const json_t *items, const char *key);

/* Prints an array of strings as indented lines that fit a console. */
void list_print_wrapped(const json_t *words);
