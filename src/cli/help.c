#include "cli/help.h"

#include <stdio.h>

#include "base/maths.h"
#include "cli/options.h"
#include "live/requests.h"

#define OPTION_WIDTH 22

static void print_overview(void) {
	puts("Throng plays living generative art on a bare Linux display.\n\n"
		 "Usage: throng [COMMAND] [PLAYLIST] [OPTION]...\n\n"
		 "Commands (play is the default):");
	for (int i = 0; i < SUBCOMMAND_COUNT; i++) {
		printf("  %-8s%s\n", subcommands[i].name, subcommands[i].summary);
	}
	puts(
		"\nExamples:\n"
		"  throng\n"
		"  throng list presets\n"
		"  throng --preset mycelium --set sensor_angle=45\n"
		"  throng render --preset mycelium --seconds 0 --output mycelium.png\n"
		"  throng sheet --system slime --output slime.png\n"
		"  throng init my-show\n"
		"  throng check my-show.cfg\n"
		"  throng ctl status\n\n"
		"`throng COMMAND --help` lists a command's options; `throng --version` gives the version.\n"
		"Exit status: 0 done, 1 failed at run time, 2 bad usage or playlist.");
}

const char *ctl_usage(const struct verb *verb, char usage[CTL_USAGE_MAX]) {
	const char *words[] = {verb->name, verb->value, verb->file, verb->toggle ? "[on|off]" : NULL};
	int length = snprintf(usage, CTL_USAGE_MAX, "%s", verb->word);
	for (size_t i = 0; i < COUNT_OF(words); i++) {
		if (words[i]) {
			length += snprintf(usage + length, CTL_USAGE_MAX - (size_t)length, " %s", words[i]);
		}
	}
	return usage;
}

static void print_requests(void) {
	puts("\nRequests:");
	for (const struct verb *verb = socket_verbs; verb->word; verb++) {
		char usage[CTL_USAGE_MAX];
		printf("  %-*s%s\n", OPTION_WIDTH, ctl_usage(verb, usage), verb->help);
	}
}

void help_print(enum subcommand command) {
	if (command == SUBCOMMAND_COUNT) {
		print_overview();
		return;
	}
	const struct subcommand_spec *spec = &subcommands[command];
	printf("Usage: throng %s %s [OPTION]...\n\n%s.\n", spec->name, spec->operand, spec->summary);
	if (spec->details) {
		puts(spec->details);
	}
	if (command == SUBCOMMAND_CTL) {
		print_requests();
	}
	puts("\nOptions:");
	for (const struct option_spec *option = option_specs; option->name; option++) {
		if (option_applies(option, command)) {
			char usage[64];
			snprintf(
				usage, sizeof(usage), "%s %s", option->name, option->value ? option->value : "");
			printf("  %-*s%s\n", OPTION_WIDTH, usage, option->help);
		}
	}
	printf("  %-*s%s\n", OPTION_WIDTH, "--help", "Print this help");
}
