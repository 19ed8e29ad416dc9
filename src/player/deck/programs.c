#include "player/deck/programs.h"

#include "gpu/program.h"
#include "render/composite.h"
#include "render/health.h"
#include "sim/sim.h"

bool deck_programs_ready(struct gpu *gpu, const struct preset *preset) {
	bool ready = programs_ready(gpu, &canvas_passes, ALL_VARIANTS);
	ready &= programs_ready(gpu, &health_passes, ALL_VARIANTS);
	if (preset_layer_count(preset) > 1) {
		ready &= programs_ready(gpu, &composite_passes, ALL_VARIANTS);
	}
	for (int i = 0; i < preset_layer_count(preset); i++) {
		const struct preset *layer = preset_layer(preset, i).preset;
		ready &= sim_programs_ready(gpu, layer->system, layer->values);
	}
	return ready;
}

void deck_programs_wait(struct gpu *gpu, const struct preset *preset) {
	while (!deck_programs_ready(gpu, preset)) {
		programs_wait(gpu);
	}
}
