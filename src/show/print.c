/* Prints a show in full, or in its short form if the full one would be too long to load. */
#include "show/print.h"

#include <stdlib.h>
#include <string.h>

#include "show/sections/sections.h"

/* The caller frees the text. */
static char *print_to_text(const struct show *show, bool brief) {
	char *text;
	size_t size;
	struct printer printer = printer_for_file(memory_stream_open(&text, &size));
	printer.brief = brief;
	section_print_members(&printer, &root_section, show);
	printer_close(&printer);
	memory_stream_close(printer.file);
	return text;
}

/* The canonical form has no comments and only straight quotes, so this needs no lexer. */
static size_t count_tokens(const char *text) {
	size_t count = 0;
	for (; *(text += strspn(text, " \n")); count++) {
		if (*text == '"') {
			for (text++; *text != '"'; text++) {
				text += *text == '\\';
			}
			text++;
		} else {
			size_t length = strcspn(text, " \n={}()[],;");
			text += length > 0 ? length : 1;
		}
	}
	return count;
}

static bool is_within_limits(const char *text) {
	size_t presets = 0;
	const char *line = strstr(text, "\npresets = {\n");
	for (; line && strncmp(line, "\n};", 3) != 0; line = strchr(line + 1, '\n')) {
		presets += strncmp(line, "\n  };", 5) == 0;
	}
	return strlen(text) <= LIMIT_TEXT_BYTES && count_tokens(text) < LIMIT_TOKENS &&
		presets <= LIMIT_DEFINITIONS;
}

bool show_print(const struct show *show, FILE *file) {
	char *text = print_to_text(show, false);
	bool fits = is_within_limits(text);
	if (!fits) {
		free(text);
		text = print_to_text(show, true);
		fits = is_within_limits(text);
	}
	if (fits) {
		fputs(text, file);
	}
	free(text);
	return fits;
}
