/* The `osc` group. */
#include "show/printer.h"
#include "show/value.h"

static const char *const osc_keys[] = {"port", "bind", NULL};
static const struct param port_param = {
	.name = "port", .kind = PARAM_INTEGER, .min = 1, .max = 65535};

void read_osc(struct reader *reader, const config_setting_t *setting) {
	if (!value_is_group(reader, setting, "osc = { port = 9000; };")) {
		return;
	}
	value_check_keys(reader, setting, osc_keys);
	double port = 9000;
	value_member(reader, setting, &port_param, &port);
	const char *bind =
		value_word(reader, config_setting_get_member(setting, "bind"), "bind = \"127.0.0.1\"");
	reader->show->osc = (struct osc_config){
		(int)port, arena_strdup(reader->show->arena, bind ? bind : "127.0.0.1")};
	setting_warning(
		reader, setting, "osc has no effect in this version; use MIDI or evdev controls");
}

void print_osc(FILE *file, const struct show *show) {
	if (show->osc.port > 0) {
		fprintf(file, "osc = {\n  port = %d;\n", show->osc.port);
		print_text_setting(file, "  ", "bind", show->osc.bind);
		fputs("};\n", file);
	}
}
