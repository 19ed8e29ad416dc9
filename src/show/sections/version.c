/* Checks and prints the version of the file format. */
#include "show/sections/version.h"

#define FORMAT_VERSION 1

static void print_version(struct printer *printer, const void *object) {
	(void)object;
	print_number(printer, FORMAT_VERSION);
}

static const struct setting_spec specs[] = {
	{"version", SETTING_INTEGER, "The version of the file's format. This release reads version 1.",
		.min = FORMAT_VERSION, .max = 999, .initial = FORMAT_VERSION, .print = print_version},
};

const struct section version_section = {SPECS(specs)};

bool version_is_known(struct reader *reader, const config_setting_t *root) {
	struct param param = setting_spec_param(&specs[0]);
	const config_setting_t *setting = setting_member(root, param.name);
	double version = FORMAT_VERSION;
	value_number(reader, setting, &param, &version);
	if (version > FORMAT_VERSION) {
		setting_error(reader, setting,
			"version %g needs a newer Throng; upgrade, or write version = %d", version,
			FORMAT_VERSION);
	}
	return version == FORMAT_VERSION;
}
