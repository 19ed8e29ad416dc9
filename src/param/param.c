/* Clamps parameter values, and maps them to and from the travel of a knob. */
#include "param/param.h"

#include "base/maths.h"

bool param_is_numeric(const struct param *param) {
	return param->kind <= PARAM_CHOICE;
}

double param_max(const struct param *param) {
	if (param->kind == PARAM_CHOICE) {
		int count = 0;
		while (param->choices[count]) {
			count++;
		}
		return count - 1;
	}
	return param->kind == PARAM_SWITCH ? 1 : param->max;
}

double param_clamp(const struct param *param, double value) {
	if (param->automatic && value == 0) {
		return 0;
	}
	value = clamp(value, param->min, param_max(param));
	return param->kind == PARAM_NUMBER ? value : round(value);
}

double param_between(const struct param *param, double from, double to, double position) {
	if (param->curve == CURVE_LOG && from > 0 && to > 0) {
		return from * pow(to / from, position);
	}
	if (param->curve == CURVE_SQUARE && from >= 0 && to >= 0 && from != to) {
		double root = mix(sqrt(from), sqrt(to), position);
		return root * root;
	}
	return mix(from, to, position);
}

double param_position(const struct param *param, double from, double to, double value) {
	if (from == to) {
		return 0;
	}
	value = clamp(value, fmin(from, to), fmax(from, to));
	if (param->curve == CURVE_LOG && from > 0 && to > 0) {
		return log(value / from) / log(to / from);
	}
	if (param->curve == CURVE_SQUARE && from >= 0 && to >= 0) {
		return (sqrt(value) - sqrt(from)) / (sqrt(to) - sqrt(from));
	}
	return (value - from) / (to - from);
}
