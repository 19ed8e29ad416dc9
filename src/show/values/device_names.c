/* Reads and prints one part of a device's name, or a list of them. */
#include "show/values/device_names.h"

#include "show/devices.h"

void device_name_read(struct reader *reader, const config_setting_t *setting, void *field) {
	const char *name = value_text(reader, setting, "\"nanoKONTROL2\"");
	if (name && !*name) {
		setting_error(reader, setting,
			"this name is empty; write part of one that `throng list inputs` shows");
	}
	if (name) {
		*(const char **)field = arena_strdup(reader->arena, name);
	}
}

void device_names_read(struct reader *reader, const config_setting_t *setting, void *field) {
	if (!setting) {
		return;
	}
	unsigned count = setting_item_count(setting);
	if (count > LIMIT_GROUP) {
		setting_error(reader, setting, "%u names are too many; keep to %d", count, LIMIT_GROUP);
		return;
	}
	const char **parts = arena_alloc(reader->arena, count, sizeof(*parts));
	for (unsigned i = 0; i < count; i++) {
		device_name_read(reader, setting_item(setting, i), (void *)&parts[i]);
	}
	*(struct device_names *)field = (struct device_names){parts, count};
}

void device_names_print(struct printer *printer, const void *field) {
	const struct device_names *names = field;
	struct printer array = printer_open_if_used(printer, PRINT_ARRAY);
	for (size_t i = 0; i < names->count; i++) {
		print_string(&array, names->parts[i]);
	}
	printer_close(&array);
}
