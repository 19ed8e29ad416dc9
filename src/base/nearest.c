#include "base/nearest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#define LENGTH_MAX 64
#define FRAGMENT_MIN 3

static bool same(char a, char b) {
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
	return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours each count 1. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
	size_t cost[LENGTH_MAX + 1][LENGTH_MAX + 1];
	for (size_t i = 0; i <= a_length; i++) {
		for (size_t j = 0; j <= b_length; j++) {
			if (i == 0 || j == 0) {
				cost[i][j] = i + j;
				continue;
			}
			cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
				cost[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
				cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
			}
		}
	}
	return cost[a_length][b_length];
}

void nearest_offer(struct nearest *nearest, const char *name) {
	const char *typed = nearest->typed;
	size_t typed_length = strlen(typed);
	size_t length = strlen(name);
	if (typed_length > LENGTH_MAX || length > LENGTH_MAX) {
		return;
	}
	size_t distance = edit_distance(typed, typed_length, name, length);
	bool fragment = least(typed_length, length) >= FRAGMENT_MIN &&
		(strcasestr(name, typed) || strcasestr(typed, name));
	bool close = fragment || distance <= (typed_length + 1) / 3;
	if (close && (!nearest->name || distance < nearest->distance)) {
		nearest->name = name;
		nearest->distance = distance;
	}
}

const char *nearest_of(const char *typed, const char *const *names) {
	struct nearest nearest = {.typed = typed};
	for (; *names; names++) {
		nearest_offer(&nearest, *names);
	}
	return nearest.name;
}
