/* Counts the agents on which a step on the GPU agrees with a CPU reference, and asserts on the
 * counts. */
#pragma once

#include "rig.h"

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

struct verdict {
	int agents;
	int unsure; /* left out, because one of their decisions was within rounding error of a tie */
	int wrong;
};

static inline void judge(struct verdict *verdict, bool unsure, bool agrees) {
	verdict->agents++;
	verdict->unsure += unsure;
	verdict->wrong += !unsure && !agrees;
}

static inline void assert_agrees(const char *name, struct verdict verdict, double unsure_share) {
	if (verdict.wrong > 0 || verdict.unsure >= unsure_share * verdict.agents) {
		fail_msg("with %s, %d of %d differ from the reference and %d are too close to call", name,
			verdict.wrong, verdict.agents, verdict.unsure);
	}
}

static inline void assert_differs(const char *name, struct verdict verdict) {
	if (verdict.wrong < WRONG_ENOUGH) {
		fail_msg(
			"only %d of %d differ from a reference with %s", verdict.wrong, verdict.agents, name);
	}
}
