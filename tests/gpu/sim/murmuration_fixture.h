/* Starts flocks for murmuration's tests, and reads their state back from the GPU. */
#pragma once

#include "fixture.h"
#include "sim/murmuration/murmuration.h"

/* The settings of a small flock that nothing disturbs. */
#define PLAIN "agents=1500 falcons=0 stalk_time=0 wander=0"

static inline struct murmuration *start_flock(const char *settings, int steps) {
	struct sim *sim = start((struct scenario){"murmuration", PLAIN, .more = settings, .seed = 1});
	advance(sim, steps);
	return (struct murmuration *)sim;
}

/* The birds, in the order of their ids. */
static inline struct bird *birds_of(const struct murmuration *flock) {
	return download_sorted(flock->birds, flock->block.agents, sizeof(struct bird));
}

static inline struct scene *scene_of(const struct murmuration *flock) {
	return download(flock->scene, sizeof(struct scene));
}
