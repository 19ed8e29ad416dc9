/*
 * Counting brackets shows that one is missing, but would blame the outermost. The indentation shows
 * which bracket is unclosed and where it should close, so the rest of the file can be checked.
 */
#include "config/syntax/brackets.h"

#define KINDS 3
#define GROUP 0
#define LIST 1
/* A look ahead costs a pass over the text, and a text with no indentation asks for many. */
#define LOOKS_AHEAD_MAX 64

static const char openers[] = "{([";
static const char *const closers[KINDS] = {"}", ")", "]"};

struct mender {
	struct report *report;
	struct token *out;
	size_t count;
	const struct token *open[LIMIT_NESTING];
	int depth;
	int unclosed[KINDS]; /* openers minus closers, in the whole text as mended so far */
};

static int kind_of(const struct token *token) {
	for (int kind = 0; kind < KINDS; kind++) {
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

static void emit(struct mender *mender, struct token token) {
	mender->out = arena_grow(mender->report->arena, mender->out, mender->count, sizeof(token));
	mender->out[mender->count++] = token;
}

static void report_unclosed(struct mender *mender, const struct token *opener) {
	report_error(mender->report, opener->location, "this %s is never closed; add the missing %s",
		opener->text, closers[kind_of(opener)]);
	report_silence_line(mender->report, opener->location);
}

/* Closes the innermost bracket, ahead of a comma or semicolon that was meant to follow it. */
static void supply_closer(struct mender *mender) {
	int kind = kind_of(mender->open[--mender->depth]);
	struct token last = mender->out[mender->count - 1];
	bool parted = last.kind == ',' || (last.kind == ';' && kind != GROUP);
	mender->count -= parted;
	emit(mender,
		(struct token){.location = last.location, .text = closers[kind], .kind = closers[kind][0]});
	if (parted) {
		emit(mender, last);
	}
	mender->unclosed[kind]--;
}

/* Whether the line that starts with `token` stands outside `opener`, which nothing later closes. */
static bool has_left(const struct token *opener, const struct token *token) {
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

static void close_what_was_left(struct mender *mender, const struct token *token) {
	while (mender->depth > 0) {
		const struct token *opener = mender->open[mender->depth - 1];
		if (mender->unclosed[kind_of(opener)] <= 0 || !has_left(opener, token)) {
			return;
		}
		report_unclosed(mender, opener);
		supply_closer(mender);
	}
}

/* Handles a closing bracket. Returns false if there is no telling what was meant. */
static bool take_closer(struct mender *mender, const struct token *token) {
	int *unclosed = &mender->unclosed[kind_of(token)];
	while (mender->depth > 0) {
		const struct token *opener = mender->open[mender->depth - 1];
		if (kind_of(opener) == kind_of(token)) {
			mender->depth--;
			emit(mender, *token);
			return true;
		}
		bool lacks_closer = mender->unclosed[kind_of(opener)] > 0;
		if (!lacks_closer && *unclosed < 0) {
			break;
		}
		if (lacks_closer && *unclosed >= 0) {
			report_unclosed(mender, opener);
			supply_closer(mender);
			continue;
		}
		report_error(mender->report, token->location,
			"this %s does not match the %s on line %d; close that with %s first", token->text,
			opener->text, opener->location.line, closers[kind_of(opener)]);
		supply_closer(mender);
		++*unclosed;
		return lacks_closer;
	}
	report_error(mender->report, token->location,
		"this %s closes nothing; remove it, or add the bracket that opens it", token->text);
	report_silence_line(mender->report, token->location);
	mender->report->partial = true;
	++*unclosed;
	return true;
}

/* Opens a bracket after `equals`, if one of its kind is lacking and what follows needs it. */
static void supply_opener(struct mender *mender, const struct token *equals) {
	const struct token *next = equals + 1;
	bool settings = next->kind != TOKEN_END && next[1].kind == '=';
	int kind = settings ? GROUP : LIST;
	if (mender->unclosed[kind] >= 0 || mender->depth == LIMIT_NESTING ||
		(!settings && next->indent <= equals->indent)) {
		return;
	}
	/* has_left looks at the token after an opener, so that token is copied too. */
	struct token *opener = arena_alloc(mender->report->arena, 2, sizeof(*opener));
	opener[0] = *equals;
	opener[0].text = settings ? "{" : "(";
	opener[0].kind = openers[kind];
	opener[1] = *next;
	report_error(mender->report, equals->location,
		"the %s after this = is missing; add it, to match the %s further on", opener->text,
		closers[kind]);
	emit(mender, *opener);
	mender->open[mender->depth++] = opener;
	mender->unclosed[kind]++;
}

const struct token *brackets_mend(struct report *report, const struct token *tokens) {
	if (brackets_pair_up(tokens)) {
		return tokens;
	}
	struct mender mender = {.report = report};
	const struct token *token = tokens;
	for (; token->kind != TOKEN_END; token++) {
		mender.unclosed[kind_of(token)] += token_opens(token) - token_closes(token);
	}
	int looks = LOOKS_AHEAD_MAX;
	for (token = tokens; token->kind != TOKEN_END; token++) {
		if (mender.depth > 0 && !tokens_share_line(token - 1, token) &&
			token->indent <= mender.open[mender.depth - 1]->indent - token_closes(token) &&
			looks-- > 0) {
			close_what_was_left(&mender, token);
		}
		if (token_opens(token)) {
			if (mender.depth == LIMIT_NESTING) {
				report_error(report, token->location,
					"brackets are nested more than %d deep; close some of those above",
					LIMIT_NESTING);
				return NULL;
			}
			mender.open[mender.depth++] = token;
		}
		if (!token_closes(token)) {
			emit(&mender, *token);
		} else if (!take_closer(&mender, token) || report->full) {
			return NULL;
		}
		if (token->kind == '=') {
			supply_opener(&mender, token);
		}
	}
	/* Close a bracket that the last lines left open. An earlier one would give false errors. */
	while (mender.depth > 0) {
		const struct token *opener = mender.open[mender.depth - 1];
		report_unclosed(&mender, opener);
		if (!tokens_share_line(opener, token - 1) && token[-1].indent <= opener->indent) {
			return NULL;
		}
		supply_closer(&mender);
	}
	emit(&mender, *token);
	return mender.out;
}
