/* JSON from text that nobody has checked. */
#pragma once

#include <jansson.h>

/*
 * A string from any bytes, which a path or a device's name may be. Whatever is not UTF-8, or would
 * drive a terminal, becomes '?'. NULL gives null.
 */
json_t *text_to_json(const char *bytes);
/* The same, but it keeps the breaks between lines. */
json_t *lines_to_json(const char *bytes);
