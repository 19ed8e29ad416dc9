#include "control/macros.h"

void macros_apply(const struct preset *preset, const double macros[MACRO_COUNT], double *values) {
	(void)preset;
	(void)macros;
	(void)values;
}
