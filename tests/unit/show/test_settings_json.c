/* The JSON description of the settings must agree with what a playlist may say. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "config/section_json.h"
#include "show/sections/sections.h"

static const char *text_of(const json_t *object, const char *key) {
	return json_string_value(json_object_get(object, key));
}

static const json_t *find(const json_t *array, const char *key, const char *value) {
	for (size_t i = 0; i < json_array_size(array); i++) {
		if (strcmp(text_of(json_array_get(array, i), key), value) == 0) {
			return json_array_get(array, i);
		}
	}
	return NULL;
}

static const json_t *settings_of(const json_t *sections, const char *path) {
	return json_object_get(find(sections, "path", path), "settings");
}

TEST(every_setting_has_help_and_every_section_that_it_names_is_listed) {
	json_t *sections = section_json(&root_section);
	assert_non_null(find(settings_of(sections, ""), "key", "playlist"));
	for (size_t i = 0; i < json_array_size(sections); i++) {
		const json_t *section = json_array_get(sections, i);
		assert_ptr_equal(find(sections, "path", text_of(section, "path")), section);
		const json_t *settings = json_object_get(section, "settings");
		assert_true(json_array_size(settings) > 0);
		for (size_t j = 0; j < json_array_size(settings); j++) {
			const json_t *setting = json_array_get(settings, j);
			const char *help = text_of(setting, "help"), *path = text_of(setting, "section");
			assert_non_null(help);
			assert_int_equal(help[strlen(help) - 1], '.');
			assert_true(!path || find(sections, "path", path));
		}
	}
	json_decref(sections);
}

static const struct show *load_setting(const char *path, const char *key, const char *value) {
	char text[256];
	snprintf(text, sizeof(text), PRESET("") "%s = { %s = %s; };", path, key, value);
	return try_load(text, (struct show_request){0});
}

static bool accepts(const char *path, const char *key, double number) {
	char value[32];
	snprintf(value, sizeof(value), "%.17g", number);
	return load_setting(path, key, value) != NULL;
}

static const char *const plain_groups[] = {
	"display", "playback", "macros", "master", "tempo", "audio", "visitors", "osc", "overlay"};

TEST(the_stated_ranges_and_defaults_are_those_of_the_reader) {
	json_t *sections = section_json(&root_section);
	int ranges = 0, defaults = 0;
	for (size_t i = 0; i < COUNT_OF(plain_groups); i++) {
		const char *path = plain_groups[i];
		char empty[256];
		snprintf(empty, sizeof(empty), PRESET("") "%s = {};", path);
		char *expected = printed(load(empty));
		const json_t *settings = settings_of(sections, path);
		for (size_t j = 0; j < json_array_size(settings); j++) {
			const json_t *setting = json_array_get(settings, j);
			const char *key = text_of(setting, "key"), *value = text_of(setting, "default");
			if (json_object_get(setting, "max")) {
				double min = json_number_value(json_object_get(setting, "min"));
				double max = json_number_value(json_object_get(setting, "max"));
				assert_true(accepts(path, key, min) && accepts(path, key, max));
				assert_false(accepts(path, key, min - 1) || accepts(path, key, max + 1));
				ranges++;
			}
			/* Any setting of a projection makes `check` print all of them. */
			if (value && strcmp(path, "display") != 0) {
				const struct show *show = load_setting(path, key, value);
				assert_non_null(show);
				char *actual = printed(show);
				assert_string_equal(actual, expected);
				free(actual);
				defaults++;
			}
		}
		free(expected);
	}
	assert_true(ranges > 20 && defaults > 20);
	json_decref(sections);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_setting_has_help_and_every_section_that_it_names_is_listed),
		cmocka_unit_test(the_stated_ranges_and_defaults_are_those_of_the_reader),
	};
	return RUN_TESTS(tests);
}
