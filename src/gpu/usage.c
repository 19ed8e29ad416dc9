#include "gpu/usage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define SPACE " \t\r\n"

static bool in_word(char c) {
	return c && strchr(WORD, c);
}

static const char *skip_space(const char *at) {
	return at + strspn(at, SPACE);
}

/* From an opening bracket of any kind to just past the one that closes it. */
static const char *skip_brackets(const char *at) {
	int depth = 0;
	do {
		depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
	} while (*++at && depth > 0);
	return at;
}

/* Where the word that starts at `word` is next used, other than as a field. NULL at `end`. */
static const char *find_word(const char *at, const char *end, const char *word) {
	size_t length = strspn(word, WORD);
	for (; length && (at = memmem(at, (size_t)(end - at), word, length)); at += length) {
		if (!in_word(at[-1]) && at[-1] != '.' && !in_word(at[length])) {
			return at;
		}
	}
	return NULL;
}

static bool list_functions(struct usage *usage) {
	for (const char *at = usage->text; *at;) {
		const char *name = at;
		at += strspn(at, WORD);
		if (*at != '(') {
			at += at == name;
			continue;
		}
		at = skip_space(skip_brackets(at));
		if (*at != '{') {
			continue;
		}
		if (usage->function_count == USAGE_FUNCTIONS_MAX) {
			return false;
		}
		const char *body = at;
		at = skip_brackets(body);
		usage->functions[usage->function_count++] =
			(struct usage_function){name, body, at, strncmp(name, "main(", strlen("main(")) == 0};
	}
	return true;
}

bool usage_init(struct usage *usage, const char *text) {
	*usage = (struct usage){.text = strdup(text)};
	for (char *at = usage->text; at && (at = strstr(at, "//"));) {
		memset(at, ' ', strcspn(at, "\n"));
	}
	if (!usage->text || !list_functions(usage)) {
		usage_finish(usage);
		return false;
	}
	/* A function is defined before those that call it. */
	for (int i = usage->function_count - 1; i > 0; i--) {
		const struct usage_function *caller = &usage->functions[i];
		for (int j = 0; j < i && caller->reached; j++) {
			struct usage_function *callee = &usage->functions[j];
			callee->reached |= find_word(caller->body, caller->end, callee->name) != NULL;
		}
	}
	return true;
}

void usage_finish(struct usage *usage) {
	free(usage->text);
	usage->text = NULL;
}

static bool is_written(const char *word) {
	const char *call = word - 1;
	while (word[-1] == '(' && in_word(call[-1])) {
		call--;
	}
	if (strncmp(call, "atomic", strlen("atomic")) == 0) {
		return true;
	}
	const char *at = word + strspn(word, WORD ".");
	while (*at == '[') {
		at = skip_brackets(at);
		at += strspn(at, WORD ".");
	}
	at = skip_space(at);
	static const char *const changes[] = {
		"++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", NULL};
	for (const char *const *change = changes; *change; change++) {
		if (strncmp(at, *change, strlen(*change)) == 0) {
			return true;
		}
	}
	return at[0] == '=' && at[1] != '=';
}

static void add_uses(const struct usage *usage, const char *word, struct access *access) {
	for (int i = 0; i < usage->function_count; i++) {
		const struct usage_function *function = &usage->functions[i];
		const char *at = function->body;
		for (; function->reached && (at = find_word(at, function->end, word)); at++) {
			access->reads = true;
			access->writes |= is_written(at);
		}
	}
}

/* A block goes by its instance's name if it has one, and else by those of its members. */
static struct access access_of(const struct usage *usage, const char *body) {
	struct access access = {0};
	const char *end = skip_brackets(body);
	if (in_word(*skip_space(end))) {
		add_uses(usage, skip_space(end), &access);
		return access;
	}
	for (const char *at = body; at < end; at++) {
		if (in_word(*at) && !in_word(at[-1]) && strchr("[;,", at[strspn(at, WORD)])) {
			add_uses(usage, at, &access);
		}
	}
	return access;
}

struct access usage_of_block(const struct usage *usage, const char *name) {
	char words[64];
	int length = snprintf(words, sizeof(words), " buffer %.48s {", name);
	const char *at = strstr(usage->text, words);
	/* A declaration that is laid out in some other way counts in full. */
	struct access all = {!at, !at};
	for (; at; at = strstr(at + length, words)) {
		const char *line = memrchr(usage->text, '\n', (size_t)(at - usage->text));
		bool blind = line && find_word(line + 1, at, "writeonly");
		struct access access = access_of(usage, at + length - 1);
		all.reads |= access.reads && !blind;
		all.writes |= access.writes;
	}
	return all;
}
