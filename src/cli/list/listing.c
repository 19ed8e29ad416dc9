#include "cli/list/listing.h"

#include <stdio.h>
#include <string.h>

#define CONSOLE_COLUMNS 80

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

void list_print_joined(const json_t *words, const char *separator) {
	for (size_t i = 0; i < json_array_size(words); i++) {
		printf("%s%s", i ? separator : "", json_string_value(json_array_get(words, i)));
	}
}
