#include "show/settings_json.h"

#include "config/section_json.h"
#include "show/sections/root.h"

json_t *show_settings_json(void) {
	return section_json(&root_section);
}
