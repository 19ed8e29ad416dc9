/*
 * Any bytes as a playlist, through the decoder, the normaliser and the reader. A refusal must give
 * a reason, each message must be one printable line, and a show must print as a playlist that
 * loads and prints the same again.
 */
#include <string.h>

#include "files.h"
#include "fuzz.h"
#include "show/load.h"
#include "show/print.h"
#include "show/show.h"

struct outcome {
	bool must_load;
	int errors;
};

static void check_message(void *data, bool is_error, const char *line) {
	struct outcome *outcome = data;
	if (!is_printable(line) || (is_error && outcome->must_load)) {
		fprintf(stderr, "%s\n", line);
	}
	REQUIRE(*line && is_printable(line));
	outcome->errors += is_error;
}

/* The canonical form, which the caller frees, or NULL if the text is refused. */
static char *canonical(const void *text, size_t size, bool must_load) {
	const char *path = file_holding(text, size);
	struct outcome outcome = {.must_load = must_load};
	struct show *show = show_load(&(struct show_request){
		.path = path, .reporter = {.report = check_message, .data = &outcome}});
	REQUIRE((show == NULL) == (outcome.errors > 0));
	if (!show) {
		return NULL;
	}
	char *printed = NULL;
	size_t length;
	FILE *file = open_memstream(&printed, &length);
	REQUIRE(file);
	show_print(show, file);
	REQUIRE(fclose(file) == 0);
	show_destroy(show);
	return printed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	char *first = canonical(data, size, false);
	if (first) {
		char *second = canonical(first, strlen(first), true);
		REQUIRE(second && strcmp(first, second) == 0);
		free(second);
	}
	free(first);
	return 0;
}
