/* Sizes a plant to its pool: more nodes give more twigs and finer edges, at the same stature. */
#include "base/maths.h"
#include "sim/growth/growth.h"

/* The same as in shaders/sim/growth/growth.glsl. */
#define SPACING 0.68
#define LENGTH_POWER 0.33

/* At this size there is a tip for so many nodes. Larger pools also spend more on each twig. */
#define USUAL_NODES 20000.0
#define NODES_A_TIP 44.0
#define TIPS_POWER 0.85
/* Measured: how many nodes go round the thinnest twig, and how much more is used than is laid. */
#define AROUND_MIN 4.0
#define OVERHEAD 1.18
#define BASE_OVER_GIRTH 3.0
#define RIM_RADIUS 0.95

uint32_t growth_disc_nodes(uint32_t rings) {
	return 1 + 3 * rings * (rings + 1);
}

/* The first tip must rise through the disc and not swallow its rim, which is fixed. */
static double base_of(const struct sim *sim) {
	double least =
		sim->values[GROWTH_source] == 0 ? BASE_OVER_GIRTH * sim->values[GROWTH_girth] : 0;
	return fmax(sim->values[GROWTH_base], least);
}

static double nodes_along(const struct sim *sim, double length, double share, double edge) {
	double radius = sim->values[GROWTH_girth] * pow(share, sim->values[GROWTH_taper]);
	double step = SPACING * edge;
	return length / step * fmax(AROUND_MIN, TAU * radius / step);
}

/* As if every fork were even. */
static double nodes_needed(const struct sim *sim, double tips, double edge) {
	double reach = sim->values[GROWTH_reach];
	double nodes = nodes_along(sim, sim->values[GROWTH_trunk], 1, edge);
	int orders = (int)log2(tips);
	for (int order = 0; order < orders; order++) {
		double branches = tips / exp2(orders - order);
		double length = reach * pow(branches, -LENGTH_POWER) * (1 - exp2(-LENGTH_POWER));
		nodes += branches * nodes_along(sim, length, 1 / branches, edge);
	}
	nodes += tips * nodes_along(sim, 0.45 * reach * pow(tips, -LENGTH_POWER), 1 / tips, edge);
	return OVERHEAD * nodes + 3.6 * pow(base_of(sim) / (SPACING * edge), 2);
}

static double fitting_edge(const struct sim *sim, double tips) {
	double fine = 1e-4;
	double coarse = 1;
	for (int i = 0; i < 24; i++) {
		double edge = sqrt(fine * coarse);
		*(nodes_needed(sim, tips, edge) > sim->agents ? &fine : &coarse) = edge;
	}
	return coarse;
}

void growth_plan(const struct sim *sim, struct growth_block *block) {
	double tips = USUAL_NODES / NODES_A_TIP * pow(sim->agents / USUAL_NODES, TIPS_POWER);
	tips = fmax(1, round(tips * sim->values[GROWTH_twigs]));
	double base = base_of(sim);
	double widest = floor((sqrt(12.0 * sim->agents - 3) - 3) / 6);
	double edge = base / (SPACING * fmax(widest, 1));
	if (sim->values[GROWTH_splicing] != 0 && sim->values[GROWTH_source] != 0) {
		edge = RIM_RADIUS / sqrt(sim->agents) / SPACING;
	} else if (sim->values[GROWTH_splicing] != 0) {
		edge = fitting_edge(sim, tips);
	}
	block->capacity = sim->agents;
	block->tips = (uint32_t)tips;
	block->edge = (float)edge;
	block->rings = (uint32_t)fmin(fmax(round(base / (SPACING * edge)), 2), widest);
}
