/*
 * Counts the agents on which a step on the GPU agrees with a CPU reference, and asserts on the
 * counts.
 */
#pragma once

#include "fixture.h"

/*
 * A rule, as the settings that turn it on and then off again. The GPU runs with it on. It must
 * agree with the reference, and disagree with one that has it off: so the test fails if the GPU
 * skips it.
 */
struct rule {
	const char *on, *off;
};

/* Leaves two shockwaves under way, the second of them weaker. */
static inline void burst_twice(struct sim *sim) {
	for (int i = 0; i < 2; i++) {
		sim_burst(sim);
		advance(sim, 8);
	}
}

/* At least this many agents must differ to show that a rule has had an effect. */
#define WRONG_ENOUGH 10

struct comparison {
	int agents;
	int unsure; /* left out, because one of their decisions was within rounding error of a tie */
	int wrong;
};

static inline void compare_agent(struct comparison *comparison, bool unsure, bool agrees) {
	comparison->agents++;
	comparison->unsure += unsure;
	comparison->wrong += !unsure && !agrees;
}

static inline void assert_agrees(
	const char *name, struct comparison comparison, double unsure_share) {
	if (comparison.wrong > 0 || comparison.unsure >= unsure_share * comparison.agents) {
		fail_msg("with %s, %d of %d differ from the reference and %d are too close to call", name,
			comparison.wrong, comparison.agents, comparison.unsure);
	}
}

static inline void assert_differs(const char *name, struct comparison comparison) {
	if (comparison.wrong < WRONG_ENOUGH) {
		fail_msg("only %d of %d differ from a reference with %s", comparison.wrong,
			comparison.agents, name);
	}
}
