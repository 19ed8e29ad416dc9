/* Reads and prints a list of bindings. */
#include "show/sections/controls.h"

#include "show/sections/control_id.h"
#include "show/show.h"

struct binding *controls_read(struct reader *reader, const config_setting_t *list,
	struct binding_context context, size_t *count) {
	struct binding *bindings = NULL;
	*count = 0;
	if (!value_is_list(reader, list, "controls = ( " BINDING_EXAMPLE " );")) {
		return NULL;
	}
	for (unsigned i = 0; i < setting_count(list); i++) {
		struct binding binding;
		int row = binding_read(reader, config_setting_get_elem(list, i), context, &binding);
		size_t least = *count + (size_t)row + (setting_count(list) - i - 1);
		if (least > LIMIT_BINDINGS) {
			setting_error(
				reader, list, "%zu controls are too many; keep to %d", least, LIMIT_BINDINGS);
			break;
		}
		for (; row > 0; row--) {
			bindings = arena_grow(reader->arena, bindings, *count, sizeof(*bindings));
			bindings[(*count)++] = binding;
			binding_next_in_row(&binding);
		}
	}
	return bindings;
}

void controls_print(struct printer *printer, const struct binding *bindings, size_t count) {
	section_print_list(printer, &binding_section, bindings, count, sizeof(*bindings));
}

void controls_setting_read(struct reader *reader, const config_setting_t *setting, void *field) {
	struct show *show = field;
	show->bindings =
		controls_read(reader, setting, (struct binding_context){0}, &show->binding_count);
}

void controls_setting_print(struct printer *printer, const void *field) {
	const struct show *show = field;
	controls_print(printer, show->bindings, show->binding_count);
}

void controls_print_example(FILE *file, const struct control_id *control, const char *target) {
	struct printer printer = printer_for_file(file);
	struct printer group = printer_open(&printer, PRINT_INLINE_GROUP);
	section_print_members(&group, &control_id_section, control);
	print_string(printer_key(&group, "target"), target);
	printer_close(&group);
}
