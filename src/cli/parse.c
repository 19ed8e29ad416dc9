/*
 * argv -> struct options. Not getopt_long, which takes any prefix of an option: a script that
 * relied on one would break when a later option shared it.
 */
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "base/nearest.h"
#include "cli/options.h"

void usage_error(enum command command, const char *format, ...) {
	fputs("throng: ", stderr);
	va_list arguments;
	va_start(arguments, format);
	vfprintf(stderr, format, arguments);
	va_end(arguments);
	bool general = command == COMMAND_COUNT;
	fprintf(stderr, "\nSee `throng %s%s--help`.\n", general ? "" : command_specs[command].name,
		general ? "" : " ");
}

static void refuse_command(const char *word) {
	struct nearest nearest = {.typed = word};
	for (int i = 0; i < COMMAND_COUNT; i++) {
		nearest_offer(&nearest, command_specs[i].name);
	}
	if (nearest.name) {
		usage_error(
			COMMAND_COUNT, "unknown command \"%s\"; did you mean \"%s\"?", word, nearest.name);
	} else {
		usage_error(COMMAND_COUNT,
			"\"%s\" is neither a command nor a file; to play a preset, write --preset %s", word,
			word);
	}
}

/* Says what is wrong and returns NULL if `command` has no such option. */
static const struct option_spec *find_option(enum command command, const char *name) {
	const struct option_spec *elsewhere = NULL;
	struct nearest nearest = {.typed = name + strspn(name, "-")};
	nearest_offer(&nearest, "help");
	for (const struct option_spec *option = option_specs; option->name; option++) {
		bool same = strcmp(option->name, name) == 0;
		if (!option_applies(option, command)) {
			elsewhere = same && !elsewhere ? option : elsewhere;
		} else if (same) {
			return option;
		} else {
			nearest_offer(&nearest, option->name + 2);
		}
	}
	if (elsewhere) {
		usage_error(command, "%s does not take %s; that belongs to `throng %s`",
			command_specs[command].name, name,
			command_specs[__builtin_ctz(elsewhere->commands)].name);
	} else if (nearest.name) {
		usage_error(command, "unknown option %s; did you mean --%s?", name, nearest.name);
	} else {
		usage_error(command, "unknown option %s", name);
	}
	return NULL;
}

/* Takes the option at `**arguments`, and steps on to its value if that is a word of its own. */
static bool take_option(struct options *options, char ***arguments) {
	const char *word = **arguments;
	const char *equals = strchr(word, '=');
	char name[64];
	snprintf(name, sizeof(name), "%.*s", (int)strcspn(word, "="), word);
	const struct option_spec *option = find_option(options->command, name);
	if (!option) {
		return false;
	}
	const char *value = equals ? equals + 1 : NULL;
	const char *following = (*arguments)[1];
	if (option->value && !value && following && strncmp(following, "--", 2) != 0) {
		value = *++*arguments;
	}
	if (option->value && !value) {
		usage_error(options->command, "%s needs a value; write %s %s", name, name, option->value);
		return false;
	}
	if (!option->value && value) {
		usage_error(options->command, "%s takes no value; write it alone", name);
		return false;
	}
	const char *advice = option->parse(options, value);
	if (advice) {
		usage_error(options->command, "%s cannot be \"%s\"; write %s", name, value, advice);
	}
	return !advice;
}

static bool take_operand(struct options *options, const char *word, bool named_command) {
	if (options->command == COMMAND_CTL) {
		if (options->word_count < WORDS_MAX) {
			options->words[options->word_count] = word;
		}
		options->word_count++;
		return true;
	}
	if (!named_command && command_find(word) != COMMAND_COUNT && access(word, F_OK) != 0) {
		usage_error(
			COMMAND_COUNT, "the command comes first; write `throng %s` and then the rest", word);
		return false;
	}
	if (options->operand) {
		usage_error(options->command, "both \"%s\" and \"%s\" were given; %s takes only one",
			options->operand, word, command_specs[options->command].name);
		return false;
	}
	options->operand = word;
	return true;
}

/* --help and --version win over everything else, mistakes included. */
static bool answer(char **arguments, enum command command) {
	for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
		if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0) {
			help_print(command);
			return true;
		}
		if (strcmp(*arguments, "--version") == 0) {
			puts("throng " THRONG_VERSION);
			return true;
		}
	}
	return false;
}

enum parse_result options_parse(struct options *options, int argc, char **argv) {
	char **arguments = argv + (argc > 0);
	const char *first = *arguments ? *arguments : "--";
	if (strcmp(first, "help") == 0) {
		help_print(arguments[1] ? command_find(arguments[1]) : COMMAND_COUNT);
		return PARSE_ANSWERED;
	}
	enum command command = command_find(first);
	bool named = command != COMMAND_COUNT;
	if (answer(arguments, command)) {
		return PARSE_ANSWERED;
	}
	if (!named && first[0] != '-' && !strpbrk(first, "./") && access(first, F_OK) != 0) {
		refuse_command(first);
		return PARSE_REFUSED;
	}

	options_init(options, named ? command : COMMAND_PLAY);
	options->arguments = arguments;
	bool only_operands = false;
	for (arguments += named; *arguments; arguments++) {
		const char *word = *arguments;
		/* In `ctl set wind -5`, the last word is a value. */
		bool is_option = !only_operands && word[0] == '-' && word[1] &&
			(word[1] == '-' || options->word_count != WORDS_MAX - 1);
		if (is_option && strcmp(word, "--") == 0) {
			only_operands = true;
		} else if (is_option ? !take_option(options, &arguments)
							 : !take_operand(options, word, named)) {
			return PARSE_REFUSED;
		}
	}
	return PARSE_RUN;
}
