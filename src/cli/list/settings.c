/* `throng list settings`: every setting of a playlist, section by section. */
#include "base/json.h"
#include "cli/list/listing.h"
#include "config/section_json.h"
#include "show/sections/sections.h"

static json_t *collect_settings(void) {
	return section_json(&root_section);
}

static void print_setting(const char *path, const json_t *setting) {
	printf("%s%s%s: ", path, *path ? "." : "", member_text(setting, "key"));
	if (json_object_get(setting, "choices")) {
		list_print_joined(json_object_get(setting, "choices"), " | ");
	} else {
		fputs(member_text(setting, "kind"), stdout);
	}
	const char *initial = member_text(setting, "default");
	printf("%s%s\n    %s\n", *initial ? ", default " : "", initial, member_text(setting, "help"));
}

static void print_settings(const json_t *sections) {
	for (size_t i = 0; i < json_array_size(sections); i++) {
		const json_t *section = json_array_get(sections, i);
		const json_t *settings = json_object_get(section, "settings");
		for (size_t k = 0; k < json_array_size(settings); k++) {
			print_setting(member_text(section, "path"), json_array_get(settings, k));
		}
	}
}

const struct listing setting_listing = {"settings", collect_settings, .print = print_settings};
