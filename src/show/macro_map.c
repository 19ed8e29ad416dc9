#include "show/printer.h"
#include "show/value.h"

void read_macro_map(struct reader *reader, const config_setting_t *group, struct preset *preset) {
	(void)reader;
	(void)group;
	(void)preset;
}

void print_macro_map(FILE *file, const struct preset *preset) {
	(void)file;
	(void)preset;
}
