#include "control/macros.h"

#include "base/maths.h"

/* `side` is 0 below the centre and 1 above it; `travel` is 0..1 from the centre to that end. */
static double moved(const struct macro_move *move, const struct param *param, double value,
	int side, double depth, double travel) {
	if (!move->times) {
		return mix(value, param_clamp(param, value + depth * move->ends[side]), travel);
	}
	double end = param_clamp(param, value * pow(move->ends[side], depth));
	return end * value > 0 ? value * pow(end / value, travel) : mix(value, end, travel);
}

void macros_apply(const struct preset *preset, const double macros[MACRO_COUNT], double *values) {
	const struct system *system = preset->system;
	for (int i = 0; i < system->move_count; i++) {
		const struct macro_move *move = &system->moves[i];
		double travel = (macros[move->macro] - MACRO_CENTRE) / MACRO_CENTRE;
		if (travel != 0) {
			values[move->param] = moved(move, &system->params[move->param], values[move->param],
				travel > 0, 1, fabs(travel));
		}
	}
}
