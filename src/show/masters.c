/* The `macros` and `master` groups: where those faders rest. */
#include "show/printer.h"
#include "show/value.h"

/* The crossfader and the tempo are not set here. */
#define WRITTEN_MASTERS (MASTER_SPEED + 1)

static void read_faders(struct reader *reader, const config_setting_t *group, const char *example,
	const struct param *params, int count, double *values) {
	const char *keys[MACRO_COUNT + 1] = {0};
	for (int i = 0; i < count; i++) {
		keys[i] = params[i].name;
		values[i] = params[i].initial;
	}
	if (value_is_group(reader, group, example)) {
		value_check_keys(reader, group, keys);
		for (int i = 0; i < count; i++) {
			value_member(reader, group, &params[i], &values[i]);
		}
	}
}

void read_masters(struct reader *reader, const config_setting_t *root) {
	read_faders(reader, config_setting_get_member(root, "macros"), "macros = { energy = 0.4; };",
		macro_params, MACRO_COUNT, reader->show->macros);
	read_faders(reader, config_setting_get_member(root, "master"),
		"master = { brightness = 0.8; };", master_params, WRITTEN_MASTERS, reader->show->masters);
}

double *written_fader(struct show *show, const struct target_ref *target) {
	if (target->kind == TARGET_MASTER && target->index < WRITTEN_MASTERS) {
		return &show->masters[target->index];
	}
	return target->kind == TARGET_MACRO ? &show->macros[target->index] : NULL;
}

static void print_faders(
	FILE *file, const char *key, const struct param *params, int count, const double *values) {
	fprintf(file, "%s = {", key);
	for (int i = 0; i < count; i++) {
		fprintf(file, " %s = ", params[i].name);
		print_number(file, values[i]);
		fputc(';', file);
	}
	fputs(" };\n", file);
}

void print_masters(FILE *file, const struct show *show) {
	print_faders(file, "macros", macro_params, MACRO_COUNT, show->macros);
	print_faders(file, "master", master_params, WRITTEN_MASTERS, show->masters);
}
