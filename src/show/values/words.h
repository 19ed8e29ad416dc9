/*
 * Steps through the lower-case text of a time or a date. Each take function moves `at` past what it
 * matches and past the spaces after that. If it does not match, it leaves `at` as it was.
 */
#pragma once

#include <stdbool.h>

bool take_word(const char **at, const char *word);
/* A dash, "to" or the like. */
bool take_range_mark(const char **at);
/* A comma, "and" or the like. */
bool take_list_mark(const char **at);
/* Returns the number of digits, which is at most 4. */
int take_number(const char **at, int *number);
/* Returns the index of the name of which three letters or more are written, or -1. */
int take_name(const char **at, const char *const *names);
