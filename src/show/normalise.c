#include "show/normalise.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "show/names.h"

struct writer {
	struct report *report;
	const struct token *at;
	FILE *out;
	struct location *locations;
	size_t location_count;
	int depth;
	bool muted; /* within a setting that is being left out */
};

static bool write_value(struct writer *writer, const struct token *name);

static void put(struct writer *writer, const char *text) {
	if (!writer->muted) {
		fputs(text, writer->out);
	}
}

static void put_escaped(struct writer *writer, const char *text) {
	for (; *text && !writer->muted; text++) {
		if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') {
			fprintf(writer->out, "\\x%02x", *text);
		} else {
			fputc(*text, writer->out);
		}
	}
}

static void put_location(struct writer *writer, const struct token *token) {
	if (!writer->muted) {
		writer->locations = arena_grow(writer->report->arena, writer->locations,
			writer->location_count, sizeof(struct location));
		writer->locations[writer->location_count++] = token->location;
	}
}

static bool is_text(const struct token *token) {
	return token->kind == TOKEN_WORD || token->kind == TOKEN_STRING;
}

static bool is_opener(const struct token *token) {
	return token->kind == '{' || token->kind == '(' || token->kind == '[';
}

static bool is_closer(const struct token *token) {
	return token->kind == '}' || token->kind == ')' || token->kind == ']';
}

static bool starts_setting(const struct token *token) {
	return is_text(token) && token[1].kind == '=';
}

static bool starts_value(const struct token *token) {
	return is_opener(token) || (is_text(token) && !starts_setting(token));
}

static bool on_same_line(const struct token *a, const struct token *b) {
	return a->location.line == b->location.line && a->location.file == b->location.file;
}

static char closer_of(const struct token *opener) {
	return (char)(opener->kind == '{' ? '}' : opener->kind == '(' ? ')' : ']');
}

/* Steps over the bracket that closes `opener`, or over nothing at the end of the whole text. */
static bool close_bracket(struct writer *writer, const struct token *opener) {
	const struct token *token = writer->at;
	if (opener ? token->kind == closer_of(opener) : token->kind == TOKEN_END) {
		writer->at += opener != NULL;
		return true;
	}
	if (!opener) {
		report_error(writer->report, token->location,
			"this %s closes nothing; remove it, or add the bracket that opens it", token->text);
	} else if (is_closer(token)) {
		report_error(writer->report, token->location,
			"this %s does not match the %s on line %d; close that with %c first", token->text,
			opener->text, opener->location.line, closer_of(opener));
	} else {
		report_error(writer->report, opener->location,
			"this %s is never closed; add the missing %c", opener->text, closer_of(opener));
	}
	return false;
}

static bool is_valid_name(const char *name) {
	size_t length = strlen(name);
	for (size_t i = 0; i < length; i++) {
		if (!isalnum((unsigned char)name[i]) && name[i] != '_' && name[i] != '-') {
			return false;
		}
	}
	return isalpha((unsigned char)name[0]) && length <= LIMIT_NAME;
}

/* Reports why not, if the name cannot join its group. */
static bool admit_name(struct writer *writer, struct names *names, const struct token *name) {
	const char *dot = strchr(name->text, '.');
	if (dot && dot > name->text && isalpha((unsigned char)dot[1])) {
		report_error(writer->report, name->location,
			"\"%s\" has a dot in it; write a group, as in %.*s = { %s = ...; };", name->text,
			(int)(dot - name->text), name->text, dot + 1);
		return false;
	}
	if (!is_valid_name(name->text)) {
		report_error(writer->report, name->location,
			"\"%s\" cannot be a name; start with a letter, and use at most %d of a-z, 0-9, _ and -",
			name->text, LIMIT_NAME);
		return false;
	}
	if (strcasecmp(name->text, "true") == 0 || strcasecmp(name->text, "false") == 0) {
		report_error(
			writer->report, name->location, "\"%s\" cannot be a name; choose another", name->text);
		return false;
	}
	const struct token *first = names_find(names, name->text);
	if (first) {
		report_error(writer->report, name->location,
			"\"%s\" is already set at %s:%d; keep one of the two, or merge them", name->text,
			first->location.file, first->location.line);
		return false;
	}
	names_add(names, writer->report->arena, name->text, name);
	return true;
}

static bool continues_number(const struct token *token) {
	return token->kind == ',' && token->joined && token[1].kind == TOKEN_WORD && token[1].joined &&
		isdigit((unsigned char)token[1].text[0]);
}

/* Joins what a setting's value was split into: 0,5 and 30 s are for its reader to explain. */
static void write_rest_of_text(struct writer *writer) {
	for (;;) {
		const struct token *last = writer->at - 1;
		const struct token *token = writer->at;
		if (last->kind == TOKEN_WORD && continues_number(token)) {
			put(writer, ",");
			writer->at++;
		} else if (token->kind != last->kind || starts_setting(token)) {
			return;
		} else if (token->kind == TOKEN_WORD) {
			if (!on_same_line(last, token)) {
				return;
			}
			put(writer, " ");
		}
		put_escaped(writer, writer->at++->text);
	}
}

/* Finds the value of the setting called `name`. False if it has none. */
static bool reach_value(struct writer *writer, const struct token *name) {
	const struct token *token = writer->at;
	if (token->kind == '=') {
		writer->at++;
		if (!starts_value(writer->at)) {
			report_error(writer->report, name->location,
				"%s has no value; write one after the =, or remove the line", name->text);
			writer->at += writer->at->kind == '=';
		}
		return starts_value(writer->at);
	}
	if (token->kind == TOKEN_WORD && starts_setting(token) && on_same_line(name, token)) {
		report_error(writer->report, name->location,
			"\"%s %s\" has a space in it; write %s_%s, or end the setting before it with ;",
			name->text, token->text, name->text, token->text);
		writer->at += 2;
		writer->muted = true;
		return starts_value(writer->at);
	}
	if (is_opener(token) || (starts_value(token) && on_same_line(name, token))) {
		report_error(writer->report, name->location,
			"the = after \"%s\" is missing; write %s = ...", name->text, name->text);
		return true;
	}
	report_error(writer->report, name->location,
		"\"%s\" is not a setting; write name = value, put a list in ( ), or start a comment with #",
		name->text);
	return false;
}

static bool write_setting(struct writer *writer, struct names *names) {
	const struct token *name = writer->at++;
	bool was_muted = writer->muted;
	bool intact = true;
	if (reach_value(writer, name)) {
		writer->muted = writer->muted || !admit_name(writer, names, name);
		put_location(writer, name);
		for (const char *c = name->text; *c; c++) {
			put(writer, (char[]){(char)tolower((unsigned char)*c), 0});
		}
		put(writer, "=");
		intact = write_value(writer, name);
		put(writer, ";\n");
	}
	writer->muted = was_muted;
	return intact;
}

/* `opener` is NULL for the top level. */
static bool write_settings(struct writer *writer, const struct token *opener) {
	struct names names = {0};
	while (writer->at->kind != TOKEN_END && !is_closer(writer->at)) {
		const struct token *token = writer->at;
		if (token->kind == ';' || token->kind == ',') {
			writer->at++;
		} else if (!is_text(token)) {
			report_error(writer->report, token->location,
				"a name should come before this %s; write name = value, and close any { above",
				token->text);
			return false;
		} else if (names.count == LIMIT_GROUP) {
			report_error(writer->report, token->location,
				"too many settings in one group; keep to %d", LIMIT_GROUP);
			return false;
		} else if (!write_setting(writer, &names) || writer->report->full) {
			return false;
		}
	}
	return close_bracket(writer, opener);
}

static bool write_items(struct writer *writer, const struct token *opener) {
	if (starts_setting(writer->at)) {
		report_error(writer->report, writer->at->location,
			"%s %c holds a list, not settings; put %s = ... inside { }", opener->text,
			closer_of(opener), writer->at->text);
		return false;
	}
	for (bool first = true; starts_value(writer->at) || writer->at->kind == ',';) {
		if (writer->at->kind == ',') {
			report_error(writer->report, writer->at++->location,
				"nothing comes before this comma; remove it, or add the missing item");
			continue;
		}
		put(writer, first ? "" : ",\n");
		first = false;
		put_location(writer, writer->at);
		if (!write_value(writer, NULL)) {
			return false;
		}
		const struct token *token = writer->at;
		if (token->kind == ';' && (starts_value(token + 1) || token[1].kind == closer_of(opener))) {
			report_error(writer->report, writer->at++->location,
				"a semicolon cannot part the items of a list; write a comma");
		} else if (starts_value(token)) {
			report_error(writer->report, token[-1].location,
				"a comma is missing; write one between the items of a list");
		} else {
			writer->at += token->kind == ',';
		}
	}
	return close_bracket(writer, opener);
}

/* `name` is NULL for an item of a list. */
static bool write_value(struct writer *writer, const struct token *name) {
	const struct token *token = writer->at++;
	if (is_text(token)) {
		put(writer, "\"");
		put_escaped(writer, token->text);
		if (name) {
			write_rest_of_text(writer);
		}
		put(writer, "\"");
		return true;
	}
	if (writer->depth == LIMIT_NESTING) {
		report_error(writer->report, token->location,
			"brackets are nested more than %d deep; close some of those above", LIMIT_NESTING);
		return false;
	}
	bool group = token->kind == '{';
	writer->depth++;
	put(writer, group ? "{" : "(");
	bool intact = group ? write_settings(writer, token) : write_items(writer, token);
	put(writer, group ? "}" : ")");
	writer->depth--;
	return intact;
}

bool normalise(struct report *report, const struct token *tokens, struct normalised *result) {
	char *text = NULL;
	size_t size;
	struct writer writer = {.report = report, .at = tokens, .out = open_memstream(&text, &size)};
	bool intact = writer.out && write_settings(&writer, NULL);
	if (!writer.out || fclose(writer.out) != 0) {
		report_error(report, tokens->location, "out of memory; shorten the playlist");
		intact = false;
	}
	if (!intact) {
		free(text);
		return false;
	}
	*result = (struct normalised){text, writer.locations};
	return true;
}
