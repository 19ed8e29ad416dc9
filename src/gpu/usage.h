/*
 * Which storage blocks a shader uses, read from its text. Drivers cannot be asked: they report
 * every block that is declared, and none says whether it is written.
 */
#pragma once

#include <stdbool.h>

#define USAGE_FUNCTIONS_MAX 128

struct usage {
	char *text; /* with no comments */
	struct usage_function {
		const char *name, *body, *end;
		bool reached; /* from main */
	} functions[USAGE_FUNCTIONS_MAX];
	int function_count;
};

struct access {
	bool reads, writes;
};

/* Both sides of every #if count. False if memory runs out, or there are too many functions. */
bool usage_init(struct usage *usage, const char *text);
void usage_finish(struct usage *usage);

/*
 * A block is written if a function that main reaches assigns to it or gives it to an atomic. It is
 * read if one so much as names it, unless it is declared writeonly.
 */
struct access usage_of_block(const struct usage *usage, const char *name);
