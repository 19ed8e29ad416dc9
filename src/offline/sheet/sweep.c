#include "offline/sheet/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/usage.h"
#include "base/utf8.h"
#include "show/target.h"

#define DEFAULT_STEPS 5
#define STEPS_MAX 100

static int key_length(const char *text) {
	return (int)strcspn(text, " =");
}

const struct param *setting_param(const char *text, const struct system *system) {
	char key[TARGET_NAME_MAX];
	snprintf(key, sizeof(key), "%.*s", key_length(text), text);
	utf8_make_lower(key);
	struct target_ref target;
	if (target_find(key, &target) && target.kind != TARGET_PARAM) {
		return target.param;
	}
	int index = target_index_in(system, key);
	return index >= 0 ? &system->params[index] : NULL;
}

static void add_value(struct sweep *sweep, const char *value) {
	sweep->settings =
		arena_grow(sweep->arena, (void *)sweep->settings, sweep->count, sizeof(char *));
	sweep->settings[sweep->count++] =
		arena_printf(sweep->arena, "%.*s=%s", key_length(sweep->text), sweep->text, value);
}

static bool refuse(struct sweep *sweep, const char *problem) {
	usage_error("--sweep %s: %s", sweep->text, problem);
	return false;
}

/* People copy values from captions, so each is rounded to about a hundredth of the step. */
static double round_step(double value, double gap) {
	double unit = pow(10, floor(log10(gap)) - 1);
	return gap > 0 ? round(value / unit) * unit : value;
}

static void add_range(struct sweep *sweep, double from, double until, int steps) {
	const struct param *param = sweep->param;
	double last = NAN;
	for (int i = 0; i < steps; i++) {
		double value = i + 1 < steps ? from : until;
		if (i > 0 && i + 1 < steps) {
			double exact = param_between(param, from, until, i / (steps - 1.0));
			value = param_clamp(param, round_step(exact, fabs(exact - last)));
		}
		if (value != last) {
			add_value(sweep, arena_printf(sweep->arena, "%.10g", value + 0.0));
		}
		last = value;
	}
}

static bool add_written_range(struct sweep *sweep, const char *range, const char *dots) {
	const struct param *param = sweep->param;
	char *rest, *end;
	const char *first = arena_strndup(sweep->arena, range, (size_t)(dots - range));
	double from = strtod(first, &rest), until = strtod(dots + 2, &end);
	long steps = DEFAULT_STEPS;
	bool whole = rest != first && !*rest && end != dots + 2 && dots[2] != '.';
	if (whole && *end == ':') {
		steps = strtol(end + 1, &end, 10);
	}
	if (!whole || *end) {
		return refuse(
			sweep, "this is not a range; write it as 10..90, or as 10..90:7 for seven steps");
	}
	if (steps < 2 || steps > STEPS_MAX) {
		return refuse(sweep,
			arena_printf(sweep->arena, "write from 2 to %d steps after the colon", STEPS_MAX));
	}
	if (!(from >= param->min && from <= param->max && until >= param->min && until <= param->max)) {
		return refuse(sweep,
			arena_printf(sweep->arena, "this is out of range; keep within %.10g..%.10g", param->min,
				param->max));
	}
	add_range(sweep, from, until, (int)steps);
	return true;
}

/* A comma within brackets or quotes belongs to its value. */
static void add_list(struct sweep *sweep, const char *list) {
	int depth = 0;
	bool in_quotes = false;
	for (const char *c = list;; c++) {
		in_quotes ^= *c == '"';
		if (!*c || (*c == ',' && depth <= 0 && !in_quotes)) {
			add_value(sweep, arena_strndup(sweep->arena, list, (size_t)(c - list)));
			list = c + 1;
		}
		if (!*c) {
			return;
		}
		depth += in_quotes ? 0 : (strchr("([{", *c) != NULL) - (strchr(")]}", *c) != NULL);
	}
}

static bool add_every_value(struct sweep *sweep, const struct show *library) {
	const struct param *param = sweep->param;
	if (param->kind == PARAM_IMAGE || param->kind == PARAM_SHAPES || param->automatic) {
		return refuse(sweep,
			arena_printf(sweep->arena, "this needs its values; write %.*s=A,B,C",
				key_length(sweep->text), sweep->text));
	}
	if (param->kind == PARAM_SWITCH) {
		add_list(sweep, "false,true");
	} else if (param->kind == PARAM_CHOICE) {
		for (const char *const *choice = param->choices; *choice; choice++) {
			add_value(sweep, *choice);
		}
	} else if (param->kind == PARAM_PALETTE) {
		for (size_t i = 0; i < library->palette_count; i++) {
			add_value(sweep, library->palettes[i].name);
		}
	} else {
		add_range(sweep, param->min, param->max, DEFAULT_STEPS);
	}
	return true;
}

bool sweep_expand(struct sweep *sweep, const struct show *library) {
	const char *text = sweep->text;
	const struct param *param = sweep->param;
	const char *equals = strchr(text, '=');
	if (!equals) {
		return add_every_value(sweep, library);
	}
	bool is_number = param->kind == PARAM_NUMBER || param->kind == PARAM_INTEGER;
	const char *dots = strstr(equals, "..");
	if (is_number && (dots || strchr(equals, ':'))) {
		return dots
			? add_written_range(sweep, equals + 1, dots)
			: refuse(sweep,
				  "a range has two dots; write it as 10..90, or as 10..90:7 for seven steps");
	}
	add_list(sweep, equals + 1);
	return true;
}
