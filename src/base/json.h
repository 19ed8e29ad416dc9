/* Text that nobody has checked, to JSON and back. */
#pragma once

#include <jansson.h>

/*
 * A string from any bytes, which a path or a device's name may be. Whatever is not UTF-8, or would
 * drive a terminal, becomes '?'. NULL gives null.
 */
json_t *text_to_json(const char *bytes);
/* The same, but it keeps the breaks between lines. */
json_t *lines_to_json(const char *bytes);
/* An array of what text_to_json gives. */
json_t *texts_to_json(const char *const *texts, size_t count);

/* A member's text, or "" if it is not a string. */
const char *member_text(const json_t *object, const char *key);
/* The length of the longest text that the objects in `items` have under `key`. */
int member_width(const json_t *items, const char *key);
/* Prints the value on standard output, indented and followed by a newline. */
void print_json(const json_t *value);
