/* Helpers for Jansson: strings from unchecked bytes, lookups, and printing. */
#pragma once

#include <jansson.h>

/*
 * Makes a JSON string from any bytes, such as a path or a device's name. Invalid UTF-8 and control
 * characters become '?'. NULL gives null.
 */
json_t *text_to_json(const char *bytes);
/* Like text_to_json, but keeps line breaks. */
json_t *lines_to_json(const char *bytes);
/* An array of what text_to_json gives. */
json_t *texts_to_json(const char *const *texts, size_t count);

/* A member's text, or "" if it is not a string. */
const char *member_text(const json_t *object, const char *key);
/* A member's value, or 0 if it is not a number. */
double member_number(const json_t *object, const char *key);
/* The length of the longest text that the objects in `items` have under `key`. */
int member_width(const json_t *items, const char *key);
/* Prints the value on standard output, indented and followed by a newline. */
void print_json(const json_t *value);
