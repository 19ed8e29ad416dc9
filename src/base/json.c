#include "base/json.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

static json_t *to_json(const char *bytes, bool keep_lines) {
	char *copy = bytes ? strdup(bytes) : NULL;
	if (!copy) {
		return json_null();
	}
	/* This replaces bytes one for one, so the line breaks can be put back by position. */
	utf8_make_printable(copy);
	for (size_t i = 0; keep_lines && bytes[i]; i++) {
		if (bytes[i] == '\n') {
			copy[i] = bytes[i + 1] ? '\n' : '\0';
		}
	}
	json_t *string = json_string(copy);
	free(copy);
	return string;
}

json_t *text_to_json(const char *bytes) {
	return to_json(bytes, false);
}

json_t *lines_to_json(const char *bytes) {
	return to_json(bytes, true);
}

json_t *texts_to_json(const char *const *texts, size_t count) {
	json_t *array = json_array();
	for (size_t i = 0; i < count; i++) {
		json_array_append_new(array, text_to_json(texts[i]));
	}
	return array;
}

const char *member_text(const json_t *object, const char *key) {
	const char *text = json_string_value(json_object_get(object, key));
	return text ? text : "";
}

double member_number(const json_t *object, const char *key) {
	return json_number_value(json_object_get(object, key));
}

int member_width(const json_t *items, const char *key) {
	size_t width = 0;
	for (size_t i = 0; i < json_array_size(items); i++) {
		size_t length = strlen(member_text(json_array_get(items, i), key));
		width = length > width ? length : width;
	}
	return (int)width;
}

void print_json(const json_t *value) {
	json_dumpf(value, stdout, JSON_INDENT(2) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
	putchar('\n');
}
