#include "show/printer.h"
#include "show/value.h"

void read_signals(struct reader *reader, const config_setting_t *root) {
	(void)reader;
	(void)root;
}

void print_signals(FILE *file, const struct show *show) {
	(void)file;
	(void)show;
}
