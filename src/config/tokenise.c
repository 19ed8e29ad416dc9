/* Runs the lexer, and where a text is ambiguous, scores both readings of it. */
#include "config/tokenise.h"

#include <stdlib.h>

#include "config/brackets.h"
#include "config/lexer.h"
#include "config/normalise.h"

/* How well one of the lexer's readings fits a text. */
struct score {
	size_t tokens, errors;
	bool plausible; /* despite any errors, nothing is doubtful and the brackets pair up */
};

static struct score score_reading(
	const struct lexer_input *input, bool strict, const char *const *large_groups) {
	struct report report = {.arena = arena_create()};
	struct lexer_output output = lex(&report, input, strict);
	struct normalised normalised = {0};
	bool plausible = output.tokens &&
		normalise(&report, output.tokens, large_groups, &normalised) && !output.doubtful &&
		brackets_pair_up(output.tokens);
	free(normalised.text);
	arena_destroy(report.arena);
	return (struct score){output.count, report.errors, plausible};
}

/*
 * A string may run over several lines, but more often its closing quote is missing, or an editor
 * has curled it. Only the rest of the text tells which, so both readings are tried. If both are
 * sound, the strict one is taken unless it would swallow settings that the lenient one finds.
 */
static bool prefers_strict(const struct lexer_input *input, const char *const *large_groups) {
	struct score strict = score_reading(input, true, large_groups);
	if (strict.errors > 0 && !strict.plausible) {
		return false;
	}
	struct score lenient = score_reading(input, false, large_groups);
	return strict.errors < lenient.errors ||
		(strict.errors == 0 && strict.tokens >= lenient.tokens);
}

static const struct token *tokenise(
	struct report *report, const struct lexer_input *input, const char *const *large_groups) {
	struct report before = *report;
	struct lexer_output output = lex(report, input, false);
	if (output.ambiguous && prefers_strict(input, large_groups)) {
		*report = before;
		output = lex(report, input, true);
	}
	return output.tokens;
}

const struct token *tokenise_file(
	struct report *report, const char *path, bool files_only, const char *const *large_groups) {
	struct lexer_input input = {.is_file = true, .first_line = 1, .budget = LIMIT_TEXT_BYTES};
	input.file = text_load(report, path, files_only, &input.budget);
	return input.file.text ? tokenise(report, &input, large_groups) : NULL;
}

const struct token *tokenise_text(struct report *report, struct location start, const char *text,
	const char *const *large_groups) {
	struct lexer_input input = {
		.file = {.path = start.file, .text = text}, .first_line = start.line};
	return tokenise(report, &input, large_groups);
}
