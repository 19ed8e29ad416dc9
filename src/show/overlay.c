#include "show/printer.h"
#include "show/value.h"

void read_overlay(struct reader *reader, const config_setting_t *setting) {
	(void)reader;
	(void)setting;
}

void print_overlay(FILE *file, const struct show *show) {
	(void)file;
	(void)show;
}
