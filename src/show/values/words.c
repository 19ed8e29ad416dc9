/* Matches the words, numbers and marks of which times and dates are made. */
#include "show/values/words.h"

#include <stdlib.h>
#include <string.h>

#include "config/characters.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define SHORT_NAME 3

bool take_word(const char **at, const char *word) {
	size_t length = strlen(word);
	if (strncmp(*at, word, length) != 0 ||
		(isalpha((unsigned char)word[0]) && isalpha((unsigned char)(*at)[length]))) {
		return false;
	}
	*at += length + strspn(*at + length, " ");
	return true;
}

bool take_range_mark(const char **at) {
	return take_word(at, "--") || take_word(at, "-") || take_word(at, "..") ||
		take_word(at, "to") || take_word(at, "until");
}

bool take_list_mark(const char **at) {
	return take_word(at, ",") || take_word(at, "and") || take_word(at, "&");
}

int take_number(const char **at, int *number) {
	size_t digits = strspn(*at, DIGITS);
	if (digits == 0 || digits > 4) {
		return 0;
	}
	*number = (int)strtol(*at, NULL, 10);
	*at += digits + strspn(*at + digits, " ");
	return (int)digits;
}

int take_name(const char **at, const char *const *names) {
	size_t length = strspn(*at, LETTERS);
	for (int i = 0; names[i] && length >= SHORT_NAME; i++) {
		if (strncmp(names[i], *at, length) == 0) {
			*at += length;
			*at += (*at)[0] == '.' && (*at)[1] != '.';
			*at += strspn(*at, " ");
			return i;
		}
	}
	return -1;
}
