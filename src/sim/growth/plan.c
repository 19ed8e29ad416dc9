/* Estimates the nodes that a plant needs, and fits its twigs and edges to those that it has. */
#include "sim/growth/plan.h"

#include "base/maths.h"

/* A plant of USUAL_NODES has a tip for every NODES_A_TIP. A larger one spends more on each twig. */
#define USUAL_NODES 20000.0
#define NODES_A_TIP 44.0
#define TIPS_POWER 0.85
/* Measured: the nodes round the thinnest twig, and the nodes used for each that a tube needs. */
#define AROUND_MIN 4.0
#define OVERHEAD 1.18
/* The first disc's radius is at least this many times the first tip's. */
#define BASE_OVER_GIRTH 3.0
/* A mesh that grows at its rim has edges of this many metres over the root of its node count. */
#define RIM_RADIUS 0.95
/* A tip with less vigour than this cannot fork, since each branch must become a twig at least. */
#define FORK_VIGOUR_MIN 2

/* The first tip must rise through the disc and not swallow its rim, which is fixed. */
static double disc_radius(const double *values) {
	double least = values[GROWTH_source] == 0 ? BASE_OVER_GIRTH * values[GROWTH_girth] : 0;
	return fmax(values[GROWTH_base], least);
}

/* The nodes in a length of the branch that has this share of the tips. */
static double nodes_along(const double *values, double length, double share, double edge) {
	double radius = values[GROWTH_girth] * pow(share, values[GROWTH_taper]);
	double step = REST_LENGTH * edge;
	return length / step * fmax(AROUND_MIN, TAU * radius / step);
}

/* Estimates the nodes in the whole plant, as if every fork were even. */
static double nodes_needed(const double *values, double tips, double edge) {
	double reach = values[GROWTH_reach];
	double nodes = nodes_along(values, values[GROWTH_trunk], 1, edge);
	int orders = (int)log2(tips);
	for (int order = 0; order < orders; order++) {
		double branches = tips / exp2(orders - order);
		double length = reach * pow(branches, -REACH_POWER) * (1 - exp2(-REACH_POWER));
		nodes += branches * nodes_along(values, length, 1 / branches, edge);
	}
	nodes +=
		tips * nodes_along(values, TWIG_SHARE * reach * pow(tips, -REACH_POWER), 1 / tips, edge);
	return OVERHEAD * nodes + 3.6 * pow(disc_radius(values) / (REST_LENGTH * edge), 2);
}

/* Finds by bisection the shortest edge with which the plant needs no more than `nodes`. */
static double fitting_edge(const double *values, uint32_t nodes, double tips) {
	double fine = 1e-4;
	double coarse = 1;
	for (int i = 0; i < 24; i++) {
		double edge = sqrt(fine * coarse);
		*(nodes_needed(values, tips, edge) > nodes ? &fine : &coarse) = edge;
	}
	return coarse;
}

static double tips_for(const double *values, uint32_t nodes) {
	double tips = USUAL_NODES / NODES_A_TIP * pow(nodes / USUAL_NODES, TIPS_POWER);
	return fmax(1, round(tips * values[GROWTH_twigs]));
}

struct growth_plan growth_plan(const double *values, uint32_t nodes) {
	double tips = tips_for(values, nodes);
	double base = disc_radius(values);
	/* A disc of n rings has 1 + 3n(n + 1) nodes. */
	double widest = floor((sqrt(12.0 * nodes - 3) - 3) / 6);
	double edge = base / (REST_LENGTH * fmax(widest, 1));
	if (values[GROWTH_splicing] != 0 && values[GROWTH_source] != 0) {
		edge = RIM_RADIUS / sqrt(nodes) / REST_LENGTH;
	} else if (values[GROWTH_splicing] != 0) {
		edge = fitting_edge(values, nodes, tips);
	}
	return (struct growth_plan){
		.nodes_max = nodes,
		.tips = (uint32_t)tips,
		.disc_rings = (uint32_t)fmin(fmax(round(base / (REST_LENGTH * edge)), 2), widest),
		.edge = (float)edge,
	};
}

struct growth_limits growth_limits(const double *values, struct growth_plan plan, uint32_t nodes) {
	nodes = nodes < plan.nodes_max ? nodes : plan.nodes_max;
	double thinning = plan.tips / tips_for(values, nodes);
	return (struct growth_limits){nodes, (uint32_t)round(FORK_VIGOUR_MIN * thinning)};
}
