#include "show/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/utf8.h"
#include "show/characters.h"
#include "show/text.h"

#define PUNCTUATION "=:{}()[],;"
#define INCLUDE "@include"
#define CLOSING_QUOTE 0x201d

/* What the files of one playlist share. */
struct lexer {
	struct report *report;
	struct token *tokens;
	size_t count;
	size_t budget; /* bytes that may still be read */
	int includes;
	bool stopped; /* a limit was passed */
};

/* One file being read. */
struct scan {
	struct lexer *lexer;
	const struct scan *parent;
	const struct stat *identity; /* NULL for text that is not a file */
	const char *at;
	struct location location;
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
	lexer->tokens =
		arena_grow(lexer->report->arena, lexer->tokens, lexer->count, sizeof(struct token));
	lexer->tokens[lexer->count++] = (struct token){scan->location, text, kind, joined};
}

static void advance(struct scan *scan, const char *to) {
	for (; scan->at < to; scan->at++) {
		scan->location.line += *scan->at == '\n' && scan->location.line > 0;
	}
}

static void skip_block_comment(struct scan *scan) {
	struct report *report = scan->lexer->report;
	const char *body = scan->at + 2;
	const char *end = strstr(body, "*/");
	if (!end) {
		report_error(report, scan->location, "this comment is never closed; end it with */");
		scan->at += strlen(scan->at);
		return;
	}
	if (memmem(body, (size_t)(end - body), "/*", 2)) {
		report_warning(report, scan->location,
			"this comment runs on into the next one; if it should not, end it with */");
	}
	advance(scan, end + 2);
}

/* A colour without quotes reads as a comment, and would take the rest of its line with it. */
static void skip_line_comment(struct scan *scan) {
	const struct lexer *lexer = scan->lexer;
	const struct token *last = lexer->count ? &lexer->tokens[lexer->count - 1] : NULL;
	const char *at = scan->at;
	if (last && last->location.line == scan->location.line && strchr("=[(,", last->kind) &&
		at[0] == '#' && strspn(at + 1, "0123456789abcdefABCDEF") == 6 &&
		strspn(skip_blanks(at + 7), ",;])") > 0) {
		report_error(lexer->report, scan->location,
			"# starts a comment; put a colour in quotes, as in \"%.7s\"", at);
	}
	scan->at += strcspn(at, "\n");
}

/* As in libconfig, a backslash that starts no known escape stands for itself. */
static size_t unescape(const char *text, char *byte) {
	static const char letters[] = "\"\\nrtf";
	const char *letter = text[1] ? strchr(letters, text[1]) : NULL;
	if (letter) {
		*byte = "\"\\\n\r\t\f"[letter - letters];
		return 2;
	}
	if (text[1] == 'x' && isxdigit((unsigned char)text[2]) && isxdigit((unsigned char)text[3])) {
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
	uint32_t next;
	decode(skip_blanks(after), &next);
	if (ends_value(after) || (skip_blanks(after) != after && is_double_quote(next))) {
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
	while (*scan->at && *scan->at != '\n' && size <= LIMIT_STRING) {
		if (*scan->at == '\\') {
			scan->at += unescape(scan->at, &text[size++]);
			continue;
		}
		uint32_t character;
		size_t length = decode(scan->at, &character);
		scan->at += length;
		if (closes_string(opener, character, scan->at, &inner)) {
			return arena_strndup(report->arena, text, size);
		}
		memcpy(text + size, scan->at - length, length);
		size += length;
	}
	if (size > LIMIT_STRING) {
		report_error(
			report, scan->location, "this text is too long; keep it within %d bytes", LIMIT_STRING);
	} else {
		report_error(report, scan->location,
			"a quote on this line is never closed; add the missing \" or remove the stray one");
	}
	scan->at += strcspn(scan->at, "\n");
	return NULL;
}

static const char *scan_word(struct scan *scan) {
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
			scan->at += strcspn(at, "\n");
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
	if (!is_quote(character)) {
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
		report_error(report, scan->location,
			"cannot include \"%s\": %s; name a file, relative to this one", path, problem);
		return;
	}
	if (may_include(scan, file, path)) {
		scan_file(scan->lexer, scan, file, path);
	}
	fclose(file);
}

static void scan_token(struct scan *scan, uint32_t character, bool joined) {
	static const char *const signs[] = {"=", ":", "{", "}", "(", ")", "[", "]", ",", ";"};
	static const char punctuation[] = PUNCTUATION;
	const char *sign = strchr(punctuation, *scan->at);
	if (sign) {
		push(scan, (char)(*sign == ':' ? '=' : *sign), signs[sign - punctuation], joined);
		scan->at++;
	} else if (is_quote(character)) {
		const char *text = scan_string(scan);
		push(scan, TOKEN_STRING, text ? text : "", joined);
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
	while (*scan->at && !scan->lexer->stopped && !scan->lexer->report->full) {
		uint32_t character;
		size_t length = decode(scan->at, &character);
		if (is_blank(character)) {
			advance(scan, scan->at + length);
		} else if (strncmp(scan->at, "/*", 2) == 0) {
			skip_block_comment(scan);
		} else if (starts_comment(scan->at)) {
			skip_line_comment(scan);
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
		scan_all(&(struct scan){lexer, parent, &identity, text, {path, 1}});
	} else {
		lexer->stopped = true;
	}
}

const struct token *lex_file(struct report *report, const char *path, bool files_only) {
	FILE *file = text_open_playlist(report, path, files_only);
	if (!file) {
		return NULL;
	}
	size_t errors = report->errors;
	struct lexer lexer = {.report = report, .budget = (size_t)LIMIT_TEXT_MIB << 20};
	scan_file(&lexer, NULL, file, path);
	fclose(file);
	return report->errors == errors ? lexer.tokens : NULL;
}

const struct token *lex_text(struct report *report, struct location start, const char *text) {
	size_t errors = report->errors;
	struct lexer lexer = {.report = report};
	scan_all(&(struct scan){.lexer = &lexer, .at = text, .location = start});
	return report->errors == errors ? lexer.tokens : NULL;
}
