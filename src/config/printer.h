/*
 * Writes libconfig text that the reader reads back as the same values. A printer stands for one
 * group, list or file, and puts the indentation, keys and punctuation around each value in it.
 */
#pragma once

#include <stdio.h>

#include "param/param.h"

#define NUMBER_TEXT_MAX 32

enum print_layout {
	PRINT_GROUP, /* { }, with a line for each member */
	PRINT_LIST, /* ( ), with a line for each item */
	PRINT_INLINE_GROUP, /* { a = 1; b = 2; } */
	PRINT_INLINE_LIST, /* ( 1, 2 ) */
	PRINT_ARRAY, /* [1, 2] */
	PRINT_FILE, /* a line for each member, with no brackets */
};

struct printer {
	FILE *file;
	enum print_layout layout;
	int depth; /* of the indentation */
	bool brief; /* the shortest form is wanted, in this printer and in those within it */
	size_t count; /* of the values so far */
	const char *key; /* of the next value; NULL in a list. It is printed only if a value follows */
	struct printer *outer; /* if not NULL, this printer's opening bracket is still to be printed */
	bool same_line; /* the next value continues the line of the one before */
};

/* A printer for the top level of a file. */
struct printer printer_for_file(FILE *file);
/* Starts a group or a list as the next value of `outer`. */
struct printer printer_open(struct printer *outer, enum print_layout layout);
/* The same, but nothing is printed, not even the key, unless the group gets a value. */
struct printer printer_open_if_used(struct printer *outer, enum print_layout layout);
/* Ends a group, a list or a file. */
void printer_close(struct printer *printer);

/* Sets the key of the next value, and returns `printer`. */
struct printer *printer_key(struct printer *printer, const char *key);
/* Starts the next value, and returns the stream to which the caller writes it. */
FILE *printer_begin(struct printer *printer);

/* Each of these prints one value. print_string prints nothing, not even the key, for NULL. */
void print_string(struct printer *printer, const char *text);
void print_number(struct printer *printer, double number);
void print_switch(struct printer *printer, bool on);
void print_numbers(struct printer *printer, const double *numbers, size_t count);
void print_value(struct printer *printer, const struct param *param, double value);
void print_range(struct printer *printer, const struct param *param, double from, double to);

/* Uses the fewest digits that read back as the same number. Returns `text`. */
const char *format_number(double number, char text[NUMBER_TEXT_MAX]);

/* open_memstream and fclose. Running out of memory ends the process, as it does in an arena. */
FILE *memory_stream_open(char **text, size_t *size);
void memory_stream_close(FILE *file);
