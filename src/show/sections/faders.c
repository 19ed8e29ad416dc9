/* The `macros` and `master` groups, which give the starting positions of those faders. */
#include "show/sections/sections.h"
#include "show/target.h"

#define FADER(params, index) \
	{ .kind = SETTING_NUMBER, .param = &(params)[index], ELEMENT(index) }

static const struct setting_spec macro_specs[MACRO_COUNT] = {
	FADER(macro_params, MACRO_ENERGY),
	FADER(macro_params, MACRO_SCALE),
	FADER(macro_params, MACRO_ORDER),
	FADER(macro_params, MACRO_FLOW),
	FADER(macro_params, MACRO_TRAILS),
	FADER(macro_params, MACRO_WEIGHT),
	FADER(macro_params, MACRO_COLOUR),
	FADER(macro_params, MACRO_GLOW),
};

const struct section macros_section = {
	.path = "macros",
	.help = "Where the eight macros rest. At 0.5, a macro changes nothing.",
	.example = "macros = { energy = 0.4; };",
	.layout = PRINT_INLINE_GROUP,
	SPECS(macro_specs),
};

/* The crossfader is only for live play, and the tempo has a group of its own. */
static const struct setting_spec master_specs[] = {
	FADER(master_params, MASTER_BRIGHTNESS),
	FADER(master_params, MASTER_SPEED),
};

const struct section master_section = {
	.path = "master",
	.help = "Where the master faders rest.",
	.example = "master = { brightness = 0.8; };",
	.layout = PRINT_INLINE_GROUP,
	SPECS(master_specs),
};
