/* Parses numbers, switches and choices, and words the messages about wrong ones. */
#include "config/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "config/characters.h"
#include "config/syntax/literal.h"

#define MULTIPLICATION_SIGN 0xd7

/* An item of a list goes by the name of the list. */
static const char *name_of(const config_setting_t *setting) {
	while (!config_setting_name(setting)) {
		setting = config_setting_parent(setting);
	}
	return config_setting_name(setting);
}

static const char *describe_type(int type) {
	return type == CONFIG_TYPE_GROUP ? "a group in { }"
		: type == CONFIG_TYPE_LIST   ? "a list"
									 : "a single value";
}

static bool has_type(
	struct reader *reader, const config_setting_t *setting, int type, const char *example) {
	if (setting && config_setting_type(setting) != type) {
		setting_error(reader, setting, "%s%s must be %s, not %s; write %s",
			config_setting_name(setting) ? "" : "an item of ", name_of(setting),
			describe_type(type), describe_type(config_setting_type(setting)), example);
		return false;
	}
	return setting != NULL;
}

bool value_is_group(struct reader *reader, const config_setting_t *setting, const char *example) {
	return has_type(reader, setting, CONFIG_TYPE_GROUP, example);
}

bool value_is_list(struct reader *reader, const config_setting_t *setting, const char *example) {
	return has_type(reader, setting, CONFIG_TYPE_LIST, example);
}

const char *value_text(
	struct reader *reader, const config_setting_t *setting, const char *example) {
	if (!has_type(reader, setting, CONFIG_TYPE_STRING, example)) {
		return NULL;
	}
	/* The lexer has measured each string, but strings that follow each other are joined. */
	const char *text = config_setting_get_string(setting);
	if (strlen(text) > LIMIT_STRING) {
		setting_error(
			reader, setting, "this text is too long; keep it within %d bytes", LIMIT_STRING);
		return NULL;
	}
	return text;
}

const char *value_word(
	struct reader *reader, const config_setting_t *setting, const char *example) {
	const char *text = value_text(reader, setting, example);
	if (!text || !text[strspn(text, "abcdefghijklmnopqrstuvwxyz_.-" DIGITS)]) {
		return text;
	}
	char *word = arena_alloc(reader->scratch, strlen(text) + 1, 1);
	size_t size = 0;
	for (size_t length; *text; text += length ? length : 1) {
		uint32_t character;
		length = utf8_decode(text, &character);
		if (length == 0) {
			word[size++] = *text;
		} else if (is_space(character)) {
			word[size] = ' ';
			size += size > 0 && word[size - 1] != ' ';
		} else if (is_dash(character) || character == MULTIPLICATION_SIGN) {
			word[size++] = is_dash(character) ? '-' : 'x';
		} else if (!is_invisible(character)) {
			memcpy(word + size, text, length);
			size += length;
		}
	}
	word[size - (size > 0 && word[size - 1] == ' ')] = '\0';
	return word;
}

int value_find(const char *const *names, const char *name) {
	for (int i = 0; names[i]; i++) {
		if (strcasecmp(names[i], name) == 0) {
			return i;
		}
	}
	return -1;
}

char *value_lower(struct reader *reader, const char *text) {
	return utf8_make_lower(arena_strdup(reader->scratch, text));
}

static const char *list_names(struct reader *reader, const char *const *names) {
	const char *text = names[0];
	for (int i = 1; names[i]; i++) {
		text =
			arena_printf(reader->scratch, "%s%s%s", text, names[i + 1] ? ", " : " or ", names[i]);
	}
	return text;
}

const char *value_advice(struct reader *reader, const char *typed, const char *const *names) {
	if (reader->report.full) {
		return "";
	}
	const char *nearest = nearest_of(typed, names);
	return nearest ? arena_printf(reader->scratch, "did you mean \"%s\"?", nearest)
				   : arena_printf(reader->scratch, "write %s", list_names(reader, names));
}

bool value_check_keys(
	struct reader *reader, const config_setting_t *group, const char *const *keys) {
	bool known = true;
	for (unsigned i = 0; i < setting_count(group); i++) {
		const config_setting_t *member = config_setting_get_elem(group, i);
		const char *key = config_setting_name(member);
		if (value_find(keys, key) < 0) {
			bool top = config_setting_is_root(group);
			setting_error(reader, member, "unknown key \"%s\"%s%s; %s", key, top ? "" : " in ",
				top ? "" : name_of(group), value_advice(reader, key, keys));
			known = false;
		}
	}
	return known;
}

/* Says in words what may be written for the parameter. */
static const char *describe_range(struct reader *reader, const struct param *param) {
	if (param->kind == PARAM_SWITCH) {
		return "true or false";
	}
	if (param->kind == PARAM_CHOICE) {
		return list_names(reader, param->choices);
	}
	return arena_printf(reader->scratch, "a %snumber from %.10g to %.10g%s%s%s%s",
		param->kind == PARAM_INTEGER ? "whole " : "", param->min, param->max,
		param->unit ? " (" : "", param->unit ? param->unit : "", param->unit ? ")" : "",
		param->automatic ? ", or \"auto\"" : "");
}

/* Like strtod, but it also reads libconfig's binary and octal numbers. */
static double take_number(const char *text, char **end) {
	double number = strtod(text, end), based;
	size_t length = literal_based_integer(text, &based);
	if (text + length <= *end) {
		return number;
	}
	*end = (char *)text + length;
	return based;
}

static bool is_nothing_or_long_mark(const char *suffix) {
	return *suffix == '\0' || strcmp(suffix, "L") == 0 || strcmp(suffix, "LL") == 0;
}

/* Whether what follows a number says nothing new: its unit, or libconfig's mark for 64 bits. */
static bool is_harmless_suffix(const char *suffix, const struct param *param) {
	return is_nothing_or_long_mark(suffix) || (param->unit && strcasecmp(suffix, param->unit) == 0);
}

/* 1,500 is one and a half in Berlin, and fifteen hundred in Boston. */
static void explain_comma(struct reader *reader, const config_setting_t *setting,
	const struct param *param, const char *text, const char *comma) {
	int before = (int)(comma - text);
	if (strspn(comma + 1, DIGITS) == 3 && strtod(text, NULL) != 0) {
		setting_error(reader, setting,
			"%s = %s has a comma in it; write digits only, with a point before any decimals",
			param->name, text);
	} else {
		setting_error(reader, setting, "%s = %s has a decimal comma; write %.*s.%s", param->name,
			text, before, text, comma + 1);
	}
}

/* 20.000 agents means twenty thousand to half the world, and would silently give twenty. */
static bool has_thousands_point(const char *text, const struct param *param) {
	size_t digits = strspn(text, DIGITS);
	return param->kind == PARAM_INTEGER && param->max >= 1000 && digits >= 1 && digits <= 3 &&
		text[digits] == '.' && strspn(text + digits + 1, DIGITS) == 3 &&
		tolower((unsigned char)text[digits + 4]) != 'e';
}

static bool parse_number(struct reader *reader, const config_setting_t *setting,
	const struct param *param, const char *text, double *value) {
	char *end;
	double number = take_number(text, &end);
	const char *suffix = end + strspn(end, " ");
	const char *problem = NULL;
	if (end == text || isnan(number)) {
		problem = "is not a number";
	} else if (end[0] == ',' && isdigit((unsigned char)end[1])) {
		explain_comma(reader, setting, param, text, end);
		return false;
	} else if (has_thousands_point(text, param)) {
		problem = "has a point between its thousands";
	} else if (!is_harmless_suffix(suffix, param)) {
		problem = isalpha((unsigned char)*suffix) || *suffix == '%'
			? "has a unit that it cannot take"
			: "is not a plain number";
	} else if (number < param->min || number > param->max) {
		problem = "is out of range";
	} else if (param->kind == PARAM_INTEGER && number != floor(number)) {
		problem = "is not a whole number";
	}
	if (problem) {
		setting_error(reader, setting, "%s = %s %s; write %s", param->name, *text ? text : "\"\"",
			problem, describe_range(reader, param));
		return false;
	}
	*value = number == 0 ? 0 : number; /* never -0 */
	return true;
}

bool value_number(struct reader *reader, const config_setting_t *setting, const struct param *param,
	double *value) {
	static const char *const switches[] = {
		"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
	if (!setting) {
		return false;
	}
	const char *text = value_word(
		reader, setting, config_setting_get_string(setting) ? "" : describe_range(reader, param));
	if (!text) {
		return false;
	}
	if (param->automatic && strcasecmp(text, "auto") == 0) {
		*value = 0;
		return true;
	}
	if (param->kind == PARAM_NUMBER || param->kind == PARAM_INTEGER) {
		return parse_number(reader, setting, param, text, value);
	}

	/* Some choices are numbers, and 90.0 is as good as 90. */
	char *end;
	double number = take_number(text, &end);
	const char *name = end > text && is_nothing_or_long_mark(end)
		? arena_printf(reader->scratch, "%.17g", number == 0 ? 0 : number)
		: text;
	bool is_switch = param->kind == PARAM_SWITCH;
	int index = value_find(is_switch ? switches : param->choices, name);
	if (index < 0) {
		setting_error(reader, setting, "%s cannot be \"%s\"; %s", param->name, text,
			is_switch ? "write true or false" : value_advice(reader, text, param->choices));
		return false;
	}
	*value = is_switch ? index % 2 : index;
	return true;
}

bool value_range(struct reader *reader, const config_setting_t *setting, const struct param *param,
	double *from, double *to) {
	if (!value_is_list(reader, setting, "[from, to]")) {
		return false;
	}
	if (setting_count(setting) != 2) {
		setting_error(reader, setting, "%s needs 2 values, not %u; write [from, to]%s",
			name_of(setting), setting_count(setting),
			setting_count(setting) > 2 ? ", with a point before any decimals" : "");
		return false;
	}
	double ends[2] = {0};
	bool valid = value_number(reader, config_setting_get_elem(setting, 0), param, &ends[0]);
	if (!value_number(reader, config_setting_get_elem(setting, 1), param, &ends[1]) || !valid) {
		return false;
	}
	*from = ends[0];
	*to = ends[1];
	return true;
}
