#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

static json_t *to_json(const char *bytes, bool keep_lines) {
	char *copy = bytes ? strdup(bytes) : NULL;
	if (!copy) {
		return json_null();
	}
	/* This leaves every byte in its place. */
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
