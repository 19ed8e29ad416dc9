#include "cli/list.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/maths.h"
#include "base/nearest.h"
#include "base/utf8.h"
#include "cli/options.h"

#define CONSOLE_COLUMNS 80

static const struct listing *const listings[] = {&preset_listing, &palette_listing, &param_listing,
	&target_listing, &display_listing, &input_listing};

int list_width(const json_t *items, const char *key) {
	size_t width = 0;
	for (size_t i = 0; i < json_array_size(items); i++) {
		size_t length = strlen(member_text(json_array_get(items, i), key));
		width = length > width ? length : width;
	}
	return (int)width;
}

void list_print_wrapped(const json_t *words) {
	int column = 0;
	for (size_t i = 0; i < json_array_size(words); i++) {
		const char *word = json_string_value(json_array_get(words, i));
		if (column > 0 && column + 1 + (int)strlen(word) >= CONSOLE_COLUMNS) {
			putchar('\n');
			column = 0;
		}
		column += printf("%s%s", column > 0 ? " " : "    ", word);
	}
	if (column > 0) {
		putchar('\n');
	}
}

static const struct listing *find_listing(const char *name) {
	struct nearest nearest = {.typed = name ? name : ""};
	for (size_t i = 0; i < COUNT_OF(listings); i++) {
		if (strcmp(listings[i]->name, nearest.typed) == 0) {
			return listings[i];
		}
		nearest_offer(&nearest, listings[i]->name);
	}
	if (nearest.name) {
		usage_error(COMMAND_LIST, "cannot list \"%s\"; did you mean \"%s\"?", name, nearest.name);
	} else {
		usage_error(COMMAND_LIST, "list needs one of %s", command_specs[COMMAND_LIST].operand);
	}
	return NULL;
}

int command_list(const struct options *options) {
	const struct listing *listing = find_listing(options->operand);
	if (!listing) {
		return STATUS_USAGE;
	}
	json_t *items = listing->collect(options);
	if (!items) {
		return STATUS_FAILED;
	}
	if (options->json) {
		json_dumpf(items, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(DBL_DIG));
		putchar('\n');
	} else {
		listing->print(items);
	}
	json_decref(items);
	return STATUS_DONE;
}
