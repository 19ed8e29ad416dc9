/*
 * Any bytes through the decoder, the lexer and the normaliser. Whatever they let pass, libconfig
 * must accept, and each setting must know its line. Far quicker than loading a whole show.
 */
#include <libconfig.h>

#include "config/reader.h"
#include "config/syntax/normalise.h"
#include "files.h"
#include "fuzz.h"

static const struct location *check_locations(
	const config_setting_t *parent, const struct location *next) {
	for (int i = 0; i < config_setting_length(parent); i++) {
		REQUIRE(next->file && next->line > 0);
		next = check_locations(config_setting_get_elem(parent, (unsigned)i), next + 1);
	}
	return next;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	static const char *const large_groups[] = {"presets", "palettes", NULL};
	struct reader reader;
	reader_init(&reader, NULL, NULL);
	reader.large_groups = large_groups;
	struct report *report = &reader.report;
	const struct token *tokens = reader_tokenise_file(&reader, file_holding(data, size), false);
	struct normalised normalised;
	if (tokens && normalise(report, tokens, large_groups, &normalised)) {
		config_t config;
		config_init(&config);
		REQUIRE(config_read_string(&config, normalised.text));
		check_locations(config_root_setting(&config), normalised.locations);
		config_destroy(&config);
		free(normalised.text);
	} else {
		REQUIRE(report->errors > 0);
	}
	for (size_t i = 0; i < report->count; i++) {
		REQUIRE(is_printable(report->messages[i].line));
	}
	reader_finish(&reader);
	return 0;
}
