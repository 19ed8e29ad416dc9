/* Describes the playlist's sections as JSON, starting from the top level. */
#include "show/settings_json.h"

#include "config/section_json.h"
#include "show/sections/sections.h"

json_t *show_settings_json(void) {
	return section_json(&root_section);
}
