#include "config/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/utf8.h"
#include "config/brackets.h"
#include "config/characters.h"
#include "config/normalise.h"
#include "config/text.h"

#define PUNCTUATION "=:{}()[],;"
#define INCLUDE "@include"
#define FIRST_ROOM 1280
#define ROOM_GROWTH 16
#define TAB_WIDTH 4
#define COLOUR_LENGTH 7
#define CLOSING_QUOTE 0x201d
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* What the files of one playlist share. */
struct lexer {
	struct report *report;
	struct token *tokens;
	size_t count;
	size_t room;
	size_t budget; /* bytes that may still be read */
	int includes;
	bool stopped; /* by an error that cannot be read past */
	/* Reads as libconfig does: only " ends a string that " began, and # always starts a comment. */
	bool strict;
	bool guessed; /* something was read otherwise than `strict` would have it */
	bool doubtful; /* `strict` hid a colour, or ended a string of several lines in mid-word */
};

/* The outermost text. */
struct origin {
	const char *text;
	struct location start;
	const struct stat *identity; /* NULL for text that is not a file */
	size_t budget;
};

/* One file being read. */
struct scan {
	struct lexer *lexer;
	const struct scan *parent;
	const struct stat *identity; /* NULL for text that is not a file */
	const char *start;
	const char *at;
	struct location location;
	int indent;
	/* Where to go back to if the quotes of this line do not pair up, to read it without them. */
	const char *line_start;
	size_t line_first_token;
	bool unquoted;
};

static void scan_file(struct lexer *lexer, const struct scan *parent, FILE *file, const char *path);

static size_t decode(const char *text, uint32_t *character) {
	size_t length = utf8_decode(text, character);
	return length ? length : 1;
}

static bool is_blank(uint32_t character) {
	return is_space(character) || is_invisible(character);
}

static bool starts_comment(const char *text) {
	return text[0] == '#' || (text[0] == '/' && (text[1] == '/' || text[1] == '*'));
}

static const char *skip_blanks(const char *text) {
	uint32_t character;
	size_t length;
	while (length = decode(text, &character), character != '\n' && is_blank(character)) {
		text += length;
	}
	return text;
}

static void push(struct scan *scan, char kind, const char *text, bool joined) {
	struct lexer *lexer = scan->lexer;
	if (lexer->count == LIMIT_TOKENS) {
		report_error(lexer->report, scan->location,
			"more than %d words and signs; shorten the playlist", LIMIT_TOKENS);
		lexer->stopped = true;
	}
	if (lexer->count == lexer->room) {
		/* Pages that are never touched cost nothing, while each outgrown copy would stay. */
		lexer->room = lexer->room ? ROOM_GROWTH * lexer->room : FIRST_ROOM;
		struct token *tokens = arena_alloc(lexer->report->arena, lexer->room, sizeof(*tokens));
		lexer->tokens =
			lexer->count ? memcpy(tokens, lexer->tokens, lexer->count * sizeof(*tokens)) : tokens;
	}
	lexer->tokens[lexer->count++] = (struct token){
		scan->location, text, scan->indent, kind, joined, (size_t)(scan->at - scan->start)};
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
	report_distrust(report, scan->location);
	scan->at = scan->line_start;
	scan->lexer->count = scan->line_first_token;
	scan->unquoted = true;
}

static bool starts_quote(const char *text) {
	uint32_t character;
	decode(text, &character);
	return is_double_quote(character);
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
	return starts_quote(at + COLOUR_LENGTH) ||
		(strchr("=[(,", lexer->tokens[lexer->count - 1].kind) &&
			strspn(skip_blanks(at + COLOUR_LENGTH), ",;])") > 0);
}

static void scan_bare_colour(struct scan *scan) {
	struct report *report = scan->lexer->report;
	const char *colour = arena_strndup(report->arena, scan->at, COLOUR_LENGTH);
	scan->lexer->guessed = true;
	if (scan->lexer->strict) {
		scan->lexer->doubtful = true;
		report_warning(report, scan->location,
			"# starts a comment; if this is a colour, put it in quotes, as in \"%s\"", colour);
		scan->at += strcspn(scan->at, "\n");
		return;
	}
	if (!scan->unquoted && starts_quote(scan->at + COLOUR_LENGTH)) {
		read_again_unquoted(scan);
		return;
	}
	if (!scan->unquoted) {
		report_error(report, scan->location,
			"# starts a comment; put a colour in quotes, as in \"%s\"", colour);
		report_distrust(report, scan->location);
	}
	push(scan, TOKEN_WORD, colour, false);
	scan->at += COLOUR_LENGTH;
}

/* As in libconfig, a backslash that starts no known escape stands for itself. */
static size_t unescape(const char *text, char *byte) {
	static const char letters[] = "\"\\nrtfabv";
	const char *letter = text[1] ? strchr(letters, text[1]) : NULL;
	if (letter) {
		*byte = "\"\\\n\r\t\f\a\b\v"[letter - letters];
		return 2;
	}
	if (tolower((unsigned char)text[1]) == 'x' && isxdigit((unsigned char)text[2]) &&
		isxdigit((unsigned char)text[3])) {
		*byte = (char)strtol((char[]){text[2], text[3], 0}, NULL, 16);
		if (*byte) {
			return 4;
		}
	}
	*byte = '\\';
	return 1;
}

static bool ends_value(const char *text) {
	text = skip_blanks(text);
	return strchr("\n,;)]}=:", *text) || starts_comment(text);
}

/*
 * Editors curl some quotes and not others, so the two ends of a string need not match. But a curly
 * quote or an apostrophe may also be part of the text: it closes the string only where a value can
 * end, and only if it does not answer a quote that opened within the string.
 */
static bool closes_string(uint32_t opener, uint32_t character, const char *after, bool *inner) {
	if (is_single_quote(opener)) {
		return is_single_quote(character) && ends_value(after);
	}
	if (!is_curly_quote(character)) {
		return character == '"';
	}
	if (*inner) {
		*inner = false;
		return false;
	}
	if (ends_value(after) || (skip_blanks(after) != after && starts_quote(skip_blanks(after)))) {
		return true;
	}
	*inner = character != CLOSING_QUOTE;
	return false;
}

static const char *scan_string(struct scan *scan) {
	struct report *report = scan->lexer->report;
	char text[LIMIT_STRING + 4];
	size_t size = 0;
	bool inner = false;
	uint32_t opener;
	scan->at += decode(scan->at, &opener);
	bool strict = scan->lexer->strict && opener == '"';
	struct location location = scan->location;
	const char *start = scan->at;
	while (*scan->at && (strict || *scan->at != '\n') && size <= LIMIT_STRING) {
		if (*scan->at == '\\') {
			scan->at += unescape(scan->at, &text[size++]);
			continue;
		}
		uint32_t character;
		size_t length = decode(scan->at, &character);
		scan->at += length;
		if (strict ? character == '"' : closes_string(opener, character, scan->at, &inner)) {
			scan->lexer->guessed |= opener == '"' && character != '"';
			scan->lexer->doubtful |= strict && memchr(start, '\n', (size_t)(scan->at - start)) &&
				!strspn(scan->at, ",;)]} \t\n");
			return arena_strndup(report->arena, text, size);
		}
		scan->location.line += character == '\n' && location.line > 0;
		memcpy(text + size, scan->at - length, length);
		size += length;
	}
	scan->lexer->guessed = true;
	if (size > LIMIT_STRING) {
		report_error(
			report, location, "this text is too long; keep it within %d bytes", LIMIT_STRING);
		scan->lexer->stopped = true;
		return NULL;
	}
	read_again_unquoted(scan);
	/* A strict reading that leaves a string open is never taken. */
	scan->lexer->stopped |= scan->lexer->strict;
	return NULL;
}

static size_t decimal_length(const char *text) {
	const char *at = text + (*text == '+' || *text == '-');
	size_t digits = strspn(at, DIGITS);
	at += digits;
	if (*at == '.') {
		digits += strspn(at + 1, DIGITS);
		at += 1 + strspn(at + 1, DIGITS);
	}
	if (*at == 'e' || *at == 'E') {
		const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
		at = isdigit((unsigned char)*exponent) ? exponent + strspn(exponent, DIGITS) : at;
	}
	return digits > 0 ? (size_t)(at - text) : 0;
}

size_t lex_based_integer(const char *text, double *value) {
	int letter = text[0] == '0' ? tolower((unsigned char)text[1]) : 0;
	int base = letter == 'b' ? 2 : letter == 'o' || letter == 'q' ? 8 : letter == 'x' ? 16 : 0;
	const char *allowed = base == 2 ? "01" : base == 8 ? "01234567" : HEX_DIGITS;
	size_t digits = base ? strspn(text + 2, allowed) : 0;
	*value = 0;
	for (size_t i = 0; i < digits; i++) {
		*value = *value * base + (double)strtol((char[]){text[2 + i], 0}, NULL, base);
	}
	return digits > 0 ? 2 + digits : 0;
}

/* libconfig needs nothing between a number and the next setting, as in speed=10curl=5. */
static size_t number_before_setting(const char *text) {
	double value;
	size_t length = lex_based_integer(text, &value);
	length = length ? length : decimal_length(text);
	if (length == 0) {
		return 0;
	}
	bool whole = !memchr(text, '.', length);
	for (int i = 0; i < 2 && whole && text[length] == 'L'; i++) {
		length++;
	}
	const char *end = text + length;
	if (!isalpha((unsigned char)*end) && *end != '*') {
		return 0;
	}
	while (is_name_character(*end)) {
		end++;
	}
	bool clock = *end == ':' && isdigit((unsigned char)end[-1]) && isdigit((unsigned char)end[1]);
	end += strspn(end, " \t\n");
	return (*end == '=' || *end == ':') && !clock ? length : 0;
}

static const char *scan_word(struct scan *scan) {
	const struct lexer *lexer = scan->lexer;
	bool is_value = lexer->count > 0 && lexer->tokens[lexer->count - 1].kind == '=';
	size_t number = is_value ? number_before_setting(scan->at) : 0;
	if (number > 0) {
		scan->at += number;
		return arena_strndup(lexer->report->arena, scan->at - number, number);
	}
	char text[LIMIT_STRING + 4];
	size_t size = 0;
	while (*scan->at && !starts_comment(scan->at)) {
		const char *at = scan->at;
		uint32_t character;
		size_t length = decode(at, &character);
		/* 1:30 stays whole, so that its reader can say how to write a time. */
		bool clock = *at == ':' && size > 0 && isdigit((unsigned char)text[0]) &&
			isdigit((unsigned char)at[1]);
		if (is_space(character) || is_double_quote(character) ||
			(strchr(PUNCTUATION, *at) && !clock)) {
			break;
		}
		if (size > LIMIT_STRING) {
			report_error(scan->lexer->report, scan->location,
				"this word is too long; keep it within %d bytes", LIMIT_STRING);
			scan->lexer->stopped = true;
			break;
		}
		scan->at += length;
		if (is_dash(character)) {
			text[size++] = '-';
		} else if (!is_invisible(character)) {
			memcpy(text + size, at, length);
			size += length;
		}
	}
	return arena_strndup(scan->lexer->report->arena, text, size);
}

/* Reports why not, if `file` would include itself or pass a limit. */
static bool may_include(const struct scan *scan, FILE *file, const char *path) {
	struct lexer *lexer = scan->lexer;
	struct stat status = {0};
	fstat(fileno(file), &status);
	int depth = 0;
	for (const struct scan *outer = scan; outer; outer = outer->parent, depth++) {
		if (outer->identity->st_dev == status.st_dev && outer->identity->st_ino == status.st_ino) {
			report_error(lexer->report, scan->location,
				"\"%s\" ends up including itself; remove this " INCLUDE, path);
			lexer->report->partial = true;
			return false;
		}
	}
	if (depth > LIMIT_INCLUDE_DEPTH || ++lexer->includes > LIMIT_INCLUDES) {
		report_error(lexer->report, scan->location,
			"too many includes; use at most %d, nested at most %d deep", LIMIT_INCLUDES,
			LIMIT_INCLUDE_DEPTH);
		lexer->stopped = true;
	}
	return !lexer->stopped;
}

static void scan_include(struct scan *scan) {
	struct report *report = scan->lexer->report;
	uint32_t character;
	scan->at = skip_blanks(scan->at);
	decode(scan->at, &character);
	if (!is_quote(character) || scan->unquoted) {
		report->partial = true;
		report_error(report, scan->location,
			INCLUDE " needs a file in quotes; write " INCLUDE " \"more.cfg\"");
		scan->at += strcspn(scan->at, "\n");
		return;
	}
	const char *name = scan_string(scan);
	if (!name) {
		return;
	}
	const char *path = text_resolve_path(report->arena, scan->location.file, name);
	report_file(report, path);
	const char *problem;
	FILE *file = text_open_regular(path, &problem);
	if (!file) {
		text_watch_missing(report, path);
		report->partial = true;
		report_error(report, scan->location, "cannot include \"%s\": %s; %s", path, problem,
			text_advice(report->arena, path, "name a file, relative to this one"));
		return;
	}
	if (may_include(scan, file, path)) {
		scan_file(scan->lexer, scan, file, path);
	}
	fclose(file);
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
		if (scan->identity && strcasecmp(word, INCLUDE) == 0) {
			scan_include(scan);
		} else {
			push(scan, TOKEN_WORD, word, joined);
		}
	}
}

static void scan_all(struct scan *scan) {
	const char *token_end = NULL;
	scan->start = scan->at;
	start_line(scan);
	while (*scan->at && !scan->lexer->stopped && !scan->lexer->report->full) {
		uint32_t character;
		size_t length = decode(scan->at, &character);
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
	if (!scan->parent) {
		push(scan, TOKEN_END, "", false);
	}
}

static void scan_file(
	struct lexer *lexer, const struct scan *parent, FILE *file, const char *path) {
	struct stat identity = {0};
	fstat(fileno(file), &identity);
	const char *text = text_read(lexer->report, file, path, &lexer->budget);
	if (text) {
		scan_all(&(struct scan){.lexer = lexer,
			.parent = parent,
			.identity = &identity,
			.at = text,
			.location = {path, 1}});
	} else {
		lexer->stopped = true;
	}
}

static struct lexer scan_origin(struct report *report, const struct origin *origin, bool strict) {
	struct lexer lexer = {.report = report, .budget = origin->budget, .strict = strict};
	scan_all(&(struct scan){.lexer = &lexer,
		.identity = origin->identity,
		.at = origin->text,
		.location = origin->start});
	return lexer;
}

static const struct token *tokens_of(const struct lexer *lexer) {
	return lexer->stopped || lexer->report->full ? NULL : lexer->tokens;
}

/* What one way of reading a text comes to. */
struct reading {
	size_t tokens, errors;
	bool plausible; /* despite any errors, nothing is doubtful and its brackets pair up */
};

/* Reports nothing. */
static struct reading try_reading(const struct origin *origin, bool strict) {
	struct report report = {.arena = arena_create()};
	struct lexer lexer = scan_origin(&report, origin, strict);
	const struct token *tokens = tokens_of(&lexer);
	struct normalised normalised = {0};
	bool plausible = tokens && normalise(&report, tokens, &normalised) && !lexer.doubtful &&
		brackets_pair_up(tokens);
	free(normalised.text);
	arena_destroy(report.arena);
	return (struct reading){lexer.count, report.errors, plausible};
}

/*
 * A string may run over several lines, but more often its closing quote is missing, or an editor
 * has curled it. Only the rest of the text tells which, so both readings are tried. If both are
 * sound, libconfig's is taken unless it would swallow settings that the other finds.
 */
static bool prefers_strict(const struct origin *origin) {
	struct reading strict = try_reading(origin, true);
	if (strict.errors > 0 && !strict.plausible) {
		return false;
	}
	struct reading lenient = try_reading(origin, false);
	return strict.errors < lenient.errors ||
		(strict.errors == 0 && strict.tokens >= lenient.tokens);
}

static const struct token *lex(struct report *report, const struct origin *origin) {
	struct report before = *report;
	struct lexer lexer = scan_origin(report, origin, false);
	if (lexer.guessed && prefers_strict(origin)) {
		*report = before;
		lexer = scan_origin(report, origin, true);
	}
	return tokens_of(&lexer);
}

const struct token *lex_file(struct report *report, const char *path, bool files_only) {
	FILE *file = text_open_playlist(report, path, files_only);
	if (!file) {
		return NULL;
	}
	struct stat identity = {0};
	fstat(fileno(file), &identity);
	struct origin origin = {
		.start = {path, 1}, .identity = &identity, .budget = (size_t)LIMIT_TEXT_MIB << 20};
	origin.text = text_read(report, file, path, &origin.budget);
	fclose(file);
	return origin.text ? lex(report, &origin) : NULL;
}

const struct token *lex_text(struct report *report, struct location start, const char *text) {
	return lex(report, &(struct origin){.text = text, .start = start});
}
