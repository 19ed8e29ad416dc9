/* The `visitors` group. */
#include <string.h>

#include "base/clock.h"
#include "show/controls.h"

static const char *const visitors_keys[] = {"idle", "barred", "trusted", NULL};
static const struct param idle_param = {.name = "idle", .unit = "s", .max = 86400, .initial = 60};

struct device_names read_device_names(struct reader *reader, const config_setting_t *setting) {
	if (!setting) {
		return (struct device_names){0};
	}
	bool is_list = config_setting_is_list(setting);
	unsigned count = is_list ? setting_count(setting) : 1;
	if (count > LIMIT_GROUP) {
		setting_error(reader, setting, "%u names are too many; keep to %d", count, LIMIT_GROUP);
		count = 0;
	}
	const char **parts = arena_alloc(reader->show->arena, count, sizeof(*parts));
	for (unsigned i = 0; i < count; i++) {
		parts[i] =
			read_device_name(reader, is_list ? config_setting_get_elem(setting, i) : setting);
	}
	return (struct device_names){parts, count};
}

void print_device_names(FILE *file, const char *key, struct device_names names) {
	if (names.count == 0) {
		return;
	}
	fprintf(file, " %s = [", key);
	for (size_t i = 0; i < names.count; i++) {
		fputs(i > 0 ? ", " : "", file);
		print_string(file, names.parts[i]);
	}
	fputs("];", file);
}

void read_visitors(
	struct reader *reader, const config_setting_t *setting, struct devices_config *devices) {
	static const char *const answers[] = {"false", "true", "no", "yes", "none", "all", NULL};
	if (!value_is_group(reader, setting, "visitors = { idle = 60; barred = true; };")) {
		return;
	}
	value_check_keys(reader, setting, visitors_keys);
	double idle = idle_param.initial;
	value_member(reader, setting, &idle_param, &idle);
	reader->show->idle = seconds_to_ns(idle);

	const config_setting_t *barred = config_setting_get_member(setting, "barred");
	const char *text = barred ? config_setting_get_string(barred) : NULL;
	int answer = text ? value_find(answers, text) : -1;
	devices->all_barred = answer % 2 == 1;
	if (answer < 0) {
		devices->barred = read_device_names(reader, barred);
	}
	devices->trusted = read_device_names(reader, config_setting_get_member(setting, "trusted"));
}

void print_visitors(FILE *file, const struct show *show) {
	const struct devices_config *devices = show->devices;
	if (show->idle == 0 && !devices->all_barred &&
		devices->barred.count + devices->trusted.count == 0) {
		return;
	}
	fputs("visitors = { idle = ", file);
	print_number(file, ns_to_seconds(show->idle));
	fputs(devices->all_barred ? "; barred = true;" : ";", file);
	print_device_names(file, "barred", devices->barred);
	print_device_names(file, "trusted", devices->trusted);
	fputs(" };\n", file);
}
