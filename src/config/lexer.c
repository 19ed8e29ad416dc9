/* Walks through a text and its includes, making tokens and recovering from unpaired quotes. */
#include "config/lexer.h"

#include <string.h>

#include "config/characters.h"
#include "config/include.h"
#include "config/literal.h"

#define FIRST_CAPACITY 1280
#define CAPACITY_GROWTH 16
#define TAB_WIDTH 4
#define COLOUR_LENGTH 7

/* The state that a text shares with the files that it includes. */
struct lexer {
	struct report *report;
	struct token *tokens;
	size_t count, capacity;
	struct include_state includes;
	bool stopped; /* by an error that cannot be read past */
	bool strict, ambiguous, doubtful; /* see lexer.h */
};

/* The position in one file. */
struct scan {
	struct lexer *lexer;
	const struct text_file *file;
	bool may_include;
	const char *at;
	struct location location;
	int indent;
	/* Where to go back to if the quotes of this line do not pair up, to read it without them. */
	const char *line_start;
	size_t line_first_token;
	bool unquoted; /* this line is being read again, and its quotes are skipped */
};

static void scan_all(struct scan *scan);

static void push(struct scan *scan, char kind, const char *text, bool joined) {
	struct lexer *lexer = scan->lexer;
	if (lexer->count == LIMIT_TOKENS) {
		report_error(lexer->report, scan->location,
			"more than %d words and signs; shorten the playlist", LIMIT_TOKENS);
		lexer->stopped = true;
	}
	if (lexer->count == lexer->capacity) {
		/* Grow in big steps: untouched pages cost nothing, but an arena keeps each old copy. */
		lexer->capacity = lexer->capacity ? CAPACITY_GROWTH * lexer->capacity : FIRST_CAPACITY;
		struct token *tokens = arena_alloc(lexer->report->arena, lexer->capacity, sizeof(*tokens));
		lexer->tokens =
			lexer->count ? memcpy(tokens, lexer->tokens, lexer->count * sizeof(*tokens)) : tokens;
	}
	lexer->tokens[lexer->count++] = (struct token){
		scan->location, text, scan->indent, kind, joined, (size_t)(scan->at - scan->file->text)};
}

static void mark_line(struct scan *scan) {
	scan->line_start = scan->at;
	scan->line_first_token = scan->lexer->count;
}

static void start_line(struct scan *scan) {
	mark_line(scan);
	scan->unquoted = false;
	scan->indent = 0;
	for (const char *at = scan->at, *end = skip_blanks(at); at < end; at++) {
		scan->indent += *at == '\t' ? TAB_WIDTH : (*at & 0xc0) != 0x80;
	}
}

static void advance(struct scan *scan, const char *to) {
	while (scan->at < to) {
		if (*scan->at++ == '\n') {
			scan->location.line += scan->location.line > 0;
			start_line(scan);
		}
	}
}

static void skip_block_comment(struct scan *scan) {
	struct report *report = scan->lexer->report;
	const char *body = scan->at + 2;
	const char *end = strstr(body, "*/");
	if (!end) {
		report_error(report, scan->location, "this comment is never closed; end it with */");
		scan->lexer->stopped = true;
		return;
	}
	if (memmem(body, (size_t)(end - body), "/*", 2)) {
		report_warning(report, scan->location,
			"this comment runs on into the next one; if it should not, end it with */");
	}
	advance(scan, end + 2);
	mark_line(scan);
}

static void read_again_unquoted(struct scan *scan) {
	struct report *report = scan->lexer->report;
	report_error(report, scan->location,
		"a quote on this line is never closed; add the missing \" or remove the stray one");
	report_silence_line(report, scan->location);
	scan->at = scan->line_start;
	scan->lexer->count = scan->line_first_token;
	scan->unquoted = true;
}

/* A colour outside quotes reads as a comment, and would take the rest of its line with it. */
static bool starts_bare_colour(const struct scan *scan) {
	const struct lexer *lexer = scan->lexer;
	const char *at = scan->at;
	if (at[0] != '#' || strspn(at + 1, HEX_DIGITS) != COLOUR_LENGTH - 1) {
		return false;
	}
	if (scan->unquoted || lexer->count <= scan->line_first_token) {
		return scan->unquoted;
	}
	return starts_double_quote(at + COLOUR_LENGTH) ||
		(strchr("=[(,", lexer->tokens[lexer->count - 1].kind) &&
			strspn(skip_blanks(at + COLOUR_LENGTH), ",;])") > 0);
}

static void scan_bare_colour(struct scan *scan) {
	struct report *report = scan->lexer->report;
	const char *colour = arena_strndup(report->arena, scan->at, COLOUR_LENGTH);
	scan->lexer->ambiguous = true;
	if (scan->lexer->strict) {
		scan->lexer->doubtful = true;
		report_warning(report, scan->location,
			"# starts a comment; if this is a colour, put it in quotes, as in \"%s\"", colour);
		scan->at += strcspn(scan->at, "\n");
		return;
	}
	if (!scan->unquoted && starts_double_quote(scan->at + COLOUR_LENGTH)) {
		read_again_unquoted(scan);
		return;
	}
	if (!scan->unquoted) {
		report_error(report, scan->location,
			"# starts a comment; put a colour in quotes, as in \"%s\"", colour);
		report_silence_line(report, scan->location);
	}
	push(scan, TOKEN_WORD, colour, false);
	scan->at += COLOUR_LENGTH;
}

/* Returns NULL if the string is too long or is never closed. */
static const char *scan_string(struct scan *scan) {
	struct lexer *lexer = scan->lexer;
	struct literal string;
	struct location start = scan->location;
	literal_scan_string(scan->at, lexer->strict, &string);
	scan->at = string.end;
	scan->location.line += start.line > 0 ? string.line_ends : 0;
	lexer->ambiguous |= !string.closed || string.curled;
	if (string.closed) {
		lexer->doubtful |= string.line_ends > 0 && !strspn(scan->at, ",;)]} \t\n");
		return arena_strndup(lexer->report->arena, string.text, string.size);
	}
	if (string.too_long) {
		report_error(
			lexer->report, start, "this text is too long; keep it within %d bytes", LIMIT_STRING);
	} else {
		read_again_unquoted(scan);
	}
	/* A strict reading that leaves a string open is never chosen, so it need not go on. */
	lexer->stopped |= string.too_long || lexer->strict;
	return NULL;
}

static const char *scan_word(struct scan *scan) {
	struct lexer *lexer = scan->lexer;
	struct literal word;
	bool is_value = lexer->count > 0 && lexer->tokens[lexer->count - 1].kind == '=';
	literal_scan_word(scan->at, is_value, &word);
	scan->at = word.end;
	if (word.too_long) {
		report_error(lexer->report, scan->location,
			"this word is too long; keep it within %d bytes", LIMIT_STRING);
		lexer->stopped = true;
	}
	return arena_strndup(lexer->report->arena, word.text, word.size);
}

static void scan_include(struct scan *scan) {
	struct lexer *lexer = scan->lexer;
	uint32_t character;
	scan->at = skip_blanks(scan->at);
	next_character(scan->at, &character);
	if (!is_quote(character) || scan->unquoted) {
		lexer->report->partial = true;
		report_error(lexer->report, scan->location,
			INCLUDE_DIRECTIVE " needs a file in quotes; write " INCLUDE_DIRECTIVE " \"more.cfg\"");
		scan->at += strcspn(scan->at, "\n");
		return;
	}
	const char *name = scan_string(scan);
	if (!name) {
		return;
	}
	struct text_file file =
		include_read(lexer->report, &lexer->includes, scan->file, scan->location, name);
	lexer->stopped |= lexer->includes.failed;
	if (file.text) {
		scan_all(&(struct scan){
			.lexer = lexer, .file = &file, .may_include = true, .location = {file.path, 1}});
	}
	mark_line(scan);
}

static void scan_token(struct scan *scan, uint32_t character, bool joined) {
	static const char *const signs[] = {"=", ":", "{", "}", "(", ")", "[", "]", ",", ";"};
	static const char punctuation[] = PUNCTUATION;
	const char *sign = strchr(punctuation, *scan->at);
	if (sign) {
		push(scan, (char)(*sign == ':' ? '=' : *sign), signs[sign - punctuation], joined);
		scan->at++;
	} else if (is_quote(character)) {
		struct location start = scan->location;
		const char *text = scan_string(scan);
		if (text) {
			push(scan, TOKEN_STRING, text, joined);
			scan->lexer->tokens[scan->lexer->count - 1].location = start;
		}
	} else {
		const char *word = scan_word(scan);
		if (scan->may_include && strcasecmp(word, INCLUDE_DIRECTIVE) == 0) {
			scan_include(scan);
		} else {
			push(scan, TOKEN_WORD, word, joined);
		}
	}
}

static void scan_all(struct scan *scan) {
	const char *token_end = NULL;
	scan->at = scan->file->text;
	start_line(scan);
	while (*scan->at && !scan->lexer->stopped && !scan->lexer->report->full) {
		uint32_t character;
		size_t length = next_character(scan->at, &character);
		if (is_blank(character) || (scan->unquoted && is_quote(character))) {
			advance(scan, scan->at + length);
		} else if (strncmp(scan->at, "/*", 2) == 0) {
			skip_block_comment(scan);
		} else if (starts_bare_colour(scan)) {
			scan_bare_colour(scan);
		} else if (starts_comment(scan->at)) {
			scan->at += strcspn(scan->at, "\n");
		} else {
			scan_token(scan, character, scan->at == token_end);
			token_end = scan->at;
		}
	}
}

struct lexer_output lex(struct report *report, const struct lexer_input *input, bool strict) {
	struct lexer lexer = {.report = report, .includes.budget = input->budget, .strict = strict};
	struct scan scan = {
		.lexer = &lexer,
		.file = &input->file,
		.may_include = input->is_file,
		.location = {input->file.path, input->first_line},
	};
	scan_all(&scan);
	push(&scan, TOKEN_END, "", false);
	return (struct lexer_output){
		.tokens = lexer.stopped || report->full ? NULL : lexer.tokens,
		.count = lexer.count,
		.ambiguous = lexer.ambiguous,
		.doubtful = lexer.doubtful,
	};
}
