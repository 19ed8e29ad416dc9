/*
 * Counting brackets shows that one is missing, but would blame the outermost. The indentation shows
 * which bracket is unclosed and where it should close, so the rest of the file can be checked.
 */
#include "config/syntax/brackets.h"

#define BRACKET_KINDS 3
#define GROUP 0
#define LIST 1
/* A look ahead costs a pass over the text, and a text with no indentation asks for many. */
#define LOOKS_AHEAD_MAX 64

static const char openers[] = "{([";
static const char *const closers[BRACKET_KINDS] = {"}", ")", "]"};

struct repair {
	struct report *report;
	struct token *out;
	size_t count;
	const struct token *open[LIMIT_NESTING];
	int depth;
	int unclosed[BRACKET_KINDS]; /* openers minus closers, in the whole text as repaired so far */
};

static int kind_of(const struct token *token) {
	for (int kind = 0; kind < BRACKET_KINDS; kind++) {
		if (token->kind == openers[kind] || token->kind == closers[kind][0]) {
			return kind;
		}
	}
	return 0;
}

bool brackets_pair_up(const struct token *token) {
	int open[LIMIT_NESTING];
	int depth = 0;
	for (; token->kind != TOKEN_END; token++) {
		if (token_opens(token)) {
			if (depth == LIMIT_NESTING) {
				return false;
			}
			open[depth++] = kind_of(token);
		} else if (token_closes(token) && (depth == 0 || open[--depth] != kind_of(token))) {
			return false;
		}
	}
	return depth == 0;
}

static void emit(struct repair *repair, struct token token) {
	repair->out = arena_grow(repair->report->arena, repair->out, repair->count, sizeof(token));
	repair->out[repair->count++] = token;
}

static void report_unclosed(struct repair *repair, const struct token *opener) {
	report_error(repair->report, opener->location, "this %s is never closed; add the missing %s",
		opener->text, closers[kind_of(opener)]);
	report_silence_line(repair->report, opener->location);
}

/* Closes the innermost bracket, ahead of a comma or semicolon that was meant to follow it. */
static void supply_closer(struct repair *repair) {
	int kind = kind_of(repair->open[--repair->depth]);
	struct token last = repair->out[repair->count - 1];
	bool separated = last.kind == ',' || (last.kind == ';' && kind != GROUP);
	repair->count -= separated;
	emit(repair,
		(struct token){.location = last.location, .text = closers[kind], .kind = closers[kind][0]});
	if (separated) {
		emit(repair, last);
	}
	repair->unclosed[kind]--;
}

/* Whether the line that starts with `token` stands outside `opener`, which nothing later closes. */
static bool is_outside(const struct token *opener, const struct token *token) {
	bool flat = !tokens_share_line(opener, opener + 1) && opener[1].indent <= opener->indent;
	if (flat || token->location.file != opener->location.file ||
		token->indent >= opener->indent + !token_closes(token)) {
		return false;
	}
	for (int depth = 1; token->kind != TOKEN_END; token++) {
		if (kind_of(token) == kind_of(opener)) {
			depth += token_opens(token) - token_closes(token);
		}
		if (depth == 0) {
			return token->indent < opener->indent;
		}
	}
	return true;
}

static void close_outdented(struct repair *repair, const struct token *token) {
	while (repair->depth > 0) {
		const struct token *opener = repair->open[repair->depth - 1];
		if (repair->unclosed[kind_of(opener)] <= 0 || !is_outside(opener, token)) {
			return;
		}
		report_unclosed(repair, opener);
		supply_closer(repair);
	}
}

/* Handles a closing bracket. Returns false if there is no telling what was meant. */
static bool take_closer(struct repair *repair, const struct token *token) {
	int *unclosed = &repair->unclosed[kind_of(token)];
	while (repair->depth > 0) {
		const struct token *opener = repair->open[repair->depth - 1];
		if (kind_of(opener) == kind_of(token)) {
			repair->depth--;
			emit(repair, *token);
			return true;
		}
		bool lacks_closer = repair->unclosed[kind_of(opener)] > 0;
		if (!lacks_closer && *unclosed < 0) {
			break;
		}
		if (lacks_closer && *unclosed >= 0) {
			report_unclosed(repair, opener);
			supply_closer(repair);
			continue;
		}
		report_error(repair->report, token->location,
			"this %s does not match the %s on line %d; close that with %s first", token->text,
			opener->text, opener->location.line, closers[kind_of(opener)]);
		supply_closer(repair);
		++*unclosed;
		return lacks_closer;
	}
	report_error(repair->report, token->location,
		"this %s closes nothing; remove it, or add the bracket that opens it", token->text);
	report_silence_line(repair->report, token->location);
	repair->report->partial = true;
	++*unclosed;
	return true;
}

/* Opens a bracket after `equals`, if one of its kind is lacking and what follows needs it. */
static void supply_opener(struct repair *repair, const struct token *equals) {
	const struct token *next = equals + 1;
	bool settings = next->kind != TOKEN_END && next[1].kind == '=';
	int kind = settings ? GROUP : LIST;
	if (repair->unclosed[kind] >= 0 || repair->depth == LIMIT_NESTING ||
		(!settings && next->indent <= equals->indent)) {
		return;
	}
	/* is_outside looks at the token after an opener, so that token is copied too. */
	struct token *opener = arena_alloc(repair->report->arena, 2, sizeof(*opener));
	opener[0] = *equals;
	opener[0].text = settings ? "{" : "(";
	opener[0].kind = openers[kind];
	opener[1] = *next;
	report_error(repair->report, equals->location,
		"the %s after this = is missing; add it, to match the %s further on", opener->text,
		closers[kind]);
	emit(repair, *opener);
	repair->open[repair->depth++] = opener;
	repair->unclosed[kind]++;
}

const struct token *brackets_repair(struct report *report, const struct token *tokens) {
	if (brackets_pair_up(tokens)) {
		return tokens;
	}
	struct repair repair = {.report = report};
	const struct token *token = tokens;
	for (; token->kind != TOKEN_END; token++) {
		repair.unclosed[kind_of(token)] += token_opens(token) - token_closes(token);
	}
	int looks = LOOKS_AHEAD_MAX;
	for (token = tokens; token->kind != TOKEN_END; token++) {
		if (repair.depth > 0 && !tokens_share_line(token - 1, token) &&
			token->indent <= repair.open[repair.depth - 1]->indent - token_closes(token) &&
			looks-- > 0) {
			close_outdented(&repair, token);
		}
		if (token_opens(token)) {
			if (repair.depth == LIMIT_NESTING) {
				report_error(report, token->location,
					"brackets are nested more than %d deep; close some of those above",
					LIMIT_NESTING);
				return NULL;
			}
			repair.open[repair.depth++] = token;
		}
		if (!token_closes(token)) {
			emit(&repair, *token);
		} else if (!take_closer(&repair, token) || report->full) {
			return NULL;
		}
		if (token->kind == '=') {
			supply_opener(&repair, token);
		}
	}
	/* Close a bracket that the last lines left open. An earlier one would give false errors. */
	while (repair.depth > 0) {
		const struct token *opener = repair.open[repair.depth - 1];
		report_unclosed(&repair, opener);
		if (!tokens_share_line(opener, token - 1) && token[-1].indent <= opener->indent) {
			return NULL;
		}
		supply_closer(&repair);
	}
	emit(&repair, *token);
	return repair.out;
}
