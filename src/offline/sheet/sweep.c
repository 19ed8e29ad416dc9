#include "offline/sheet/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/usage.h"
#include "base/utf8.h"
#include "show/target.h"

#define DEFAULT_STEPS 5
#define STEPS_MAX 100

struct expansion {
	struct sweep *sweep;
	struct arena *arena;
	const char *text, *key;
	const struct param *param;
};

const struct param *setting_param(const char *text, const struct system *system) {
	char key[TARGET_NAME_MAX];
	snprintf(key, sizeof(key), "%.*s", (int)strcspn(text, " ="), text);
	utf8_make_lower(key);
	struct target_ref target;
	if (target_find(key, &target) && target.kind != TARGET_PARAM) {
		return target.param;
	}
	int index = target_index_in(system, key);
	return index >= 0 ? &system->params[index] : NULL;
}

static void add(const struct expansion *to, const char *value) {
	struct sweep *sweep = to->sweep;
	sweep->settings = arena_grow(to->arena, (void *)sweep->settings, sweep->count, sizeof(char *));
	sweep->settings[sweep->count++] = arena_printf(to->arena, "%s=%s", to->key, value);
}

static bool refuse(const struct expansion *to, const char *problem) {
	usage_error("--sweep %s: %s", to->text, problem);
	return false;
}

/* People copy values from captions, so each is rounded to about a hundredth of the step. */
static double round_step(double value, double gap) {
	double unit = pow(10, floor(log10(gap)) - 1);
	return gap > 0 ? round(value / unit) * unit : value;
}

static void add_range(const struct expansion *to, double from, double until, int steps) {
	const struct param *param = to->param;
	double last = NAN;
	for (int i = 0; i < steps; i++) {
		double value = i + 1 < steps ? from : until;
		if (i > 0 && i + 1 < steps) {
			double exact = param_between(param, from, until, i / (steps - 1.0));
			value = param_clamp(param, round_step(exact, fabs(exact - last)));
		}
		if (value != last) {
			add(to, arena_printf(to->arena, "%.10g", value + 0.0));
		}
		last = value;
	}
}

static bool add_written_range(const struct expansion *to, const char *range, const char *dots) {
	const struct param *param = to->param;
	char *rest, *end;
	const char *first = arena_strndup(to->arena, range, (size_t)(dots - range));
	double from = strtod(first, &rest), until = strtod(dots + 2, &end);
	long steps = DEFAULT_STEPS;
	bool whole = rest != first && !*rest && end != dots + 2 && dots[2] != '.';
	if (whole && *end == ':') {
		steps = strtol(end + 1, &end, 10);
	}
	if (!whole || *end) {
		return refuse(
			to, "this is not a range; write it as 10..90, or as 10..90:7 for seven steps");
	}
	if (steps < 2 || steps > STEPS_MAX) {
		return refuse(
			to, arena_printf(to->arena, "write from 2 to %d steps after the colon", STEPS_MAX));
	}
	if (!(from >= param->min && from <= param->max && until >= param->min && until <= param->max)) {
		return refuse(to,
			arena_printf(to->arena, "this is out of range; keep within %.10g..%.10g", param->min,
				param->max));
	}
	add_range(to, from, until, (int)steps);
	return true;
}

/* A comma within brackets or quotes belongs to its value. */
static void add_list(const struct expansion *to, const char *list) {
	int depth = 0;
	bool in_quotes = false;
	for (const char *c = list;; c++) {
		in_quotes ^= *c == '"';
		if (!*c || (*c == ',' && depth <= 0 && !in_quotes)) {
			add(to, arena_strndup(to->arena, list, (size_t)(c - list)));
			list = c + 1;
		}
		if (!*c) {
			return;
		}
		depth += in_quotes ? 0 : (strchr("([{", *c) != NULL) - (strchr(")]}", *c) != NULL);
	}
}

static bool add_every_value(const struct expansion *to, const struct show *library) {
	const struct param *param = to->param;
	if (param->kind == PARAM_IMAGE || param->kind == PARAM_SHAPES || param->automatic) {
		return refuse(
			to, arena_printf(to->arena, "this needs its values; write %s=A,B,C", to->key));
	}
	if (param->kind == PARAM_SWITCH) {
		add_list(to, "false,true");
	} else if (param->kind == PARAM_CHOICE) {
		for (const char *const *choice = param->choices; *choice; choice++) {
			add(to, *choice);
		}
	} else if (param->kind == PARAM_PALETTE) {
		for (size_t i = 0; i < library->palette_count; i++) {
			add(to, library->palettes[i].name);
		}
	} else {
		add_range(to, param->min, param->max, DEFAULT_STEPS);
	}
	return true;
}

bool sweep_expand(struct sweep *sweep, struct arena *arena, const char *text,
	const struct param *param, const struct show *library) {
	*sweep = (struct sweep){0};
	const struct expansion to = {
		sweep, arena, text, arena_strndup(arena, text, strcspn(text, " =")), param};
	const char *equals = strchr(text, '=');
	if (!equals) {
		return add_every_value(&to, library);
	}
	bool is_number = param->kind == PARAM_NUMBER || param->kind == PARAM_INTEGER;
	const char *dots = strstr(equals, "..");
	if (is_number && (dots || strchr(equals, ':'))) {
		return dots
			? add_written_range(&to, equals + 1, dots)
			: refuse(
				  &to, "a range has two dots; write it as 10..90, or as 10..90:7 for seven steps");
	}
	add_list(&to, equals + 1);
	return true;
}
