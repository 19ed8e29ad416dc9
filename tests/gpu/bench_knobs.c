/*
 * A benchmark of what knobs do to the cost of a frame. It turns each live parameter and macro of a
 * warmed-up preset to each of its ends, and then searches for the dearest combination.
 *
 *     bench-knobs POWER PRESET[,KEY=VALUE...]...
 */
#include <stdlib.h>
#include <string.h>

#include "rewind.h"
#include "rig.h"
#include "stage.h"

#define WIDTH 1920
#define HEIGHT 1080
/* A trial plays this many rounds, so that the agents have time to gather, and times the last. */
#define ROUNDS 6
#define STEPS_A_ROUND 24
#define DRAWS 4
/* A trial that has taken this many times as long as the preset's own ends early. */
#define PATIENCE 3
/* Smaller rises are noise. */
#define LISTED 1.5
#define COMBINED 1.08
#define SETTINGS_MAX 8

/* In ms. */
struct cost {
	double step, draw, trial;
};

struct knob {
	char name[64];
	struct target_ref target;
	double value, rest;
	struct cost cost;
};

static char **arguments;
static struct deck *deck;
static struct knob knobs[2 * (PARAM_MAX + MACRO_COUNT)];
static size_t knob_count;

static double ms_since(int64_t start) {
	glFinish();
	return (double)(clock_now() - start) / NS_PER_MS;
}

static struct cost run_trial(double patience) {
	rewind_to_mark();
	glFinish();
	int64_t begun = clock_now();
	struct cost cost = {.draw = INFINITY};
	for (int round = 0; round < ROUNDS && cost.trial < patience; round++) {
		int64_t start = clock_now();
		deck_advance(deck, STEPS_A_ROUND * DECK_STEP_NS, STEPS_A_ROUND);
		cost.step = ms_since(start) / STEPS_A_ROUND;
		cost.trial = ms_since(begun);
	}
	for (int i = 0; i < DRAWS; i++) {
		int64_t start = clock_now();
		deck_draw(deck, 0);
		cost.draw = fmin(cost.draw, ms_since(start));
	}
	return cost;
}

static void turn(const struct knob *knob, double value) {
	control_set(stage_control(), &knob->target, value);
	control_advance(stage_control(), 0);
}

static void add_knob(struct target_ref target) {
	const struct param *param = target.param;
	struct knob knob = {.target = target};
	snprintf(knob.name, sizeof(knob.name), "%s%s", target.kind == TARGET_MACRO ? "macro." : "",
		param->name);
	assert_true(control_get(stage_control(), &knob.target, &knob.rest));
	double ends[] = {param->min, param_max(param)};
	for (size_t i = 0; i < COUNT_OF(ends); i++) {
		knob.value = ends[i];
		if (knob.value != knob.rest) {
			knobs[knob_count++] = knob;
		}
	}
}

static void list_knobs(const struct system *system) {
	knob_count = 0;
	for (int i = 0; i < system->param_count; i++) {
		if (param_is_numeric(&system->params[i]) && !system->params[i].fixed) {
			add_knob(target_of_param(system, i));
		}
	}
	for (enum macro i = 0; i < MACRO_COUNT; i++) {
		add_knob(target_of_macro(i));
	}
}

static double whole(struct cost cost) {
	return cost.step + cost.draw;
}

static int dearer_first(const void *a, const void *b) {
	double left = whole(((const struct knob *)a)->cost);
	double right = whole(((const struct knob *)b)->cost);
	return (left < right) - (left > right);
}

static void print_ratios(struct cost cost, struct cost usual) {
	printf("  step x%-6.1f draw x%-6.1f both x%-6.1f", cost.step / usual.step,
		cost.draw / usual.draw, whole(cost) / whole(usual));
}

static void try_each(struct cost usual) {
	for (struct knob *knob = knobs; knob < knobs + knob_count; knob++) {
		turn(knob, knob->value);
		knob->cost = run_trial(PATIENCE * usual.trial);
		turn(knob, knob->rest);
	}
	qsort(knobs, knob_count, sizeof(knobs[0]), dearer_first);
	for (const struct knob *knob = knobs; knob < knobs + knob_count; knob++) {
		struct cost cost = knob->cost;
		if (knob == knobs || cost.step > LISTED * usual.step || cost.draw > LISTED * usual.draw) {
			print_ratios(cost, usual);
			printf(" %s=%g\n", knob->name, knob->value);
		}
	}
}

/* From the dearest down, each knob stays at its end if that makes the frame dearer still. */
static void try_together(struct cost usual) {
	struct cost dearest = usual;
	printf("  together:");
	for (const struct knob *knob = knobs; knob < knobs + knob_count; knob++) {
		double before;
		control_get(stage_control(), &knob->target, &before);
		turn(knob, knob->value);
		struct cost cost = run_trial(PATIENCE * usual.trial);
		if (whole(cost) > COMBINED * whole(dearest)) {
			dearest = cost;
			printf(" %s=%g", knob->name, knob->value);
		} else {
			turn(knob, before);
		}
	}
	printf("\n");
	print_ratios(dearest, usual);
	printf(" together\n");
}

static void sweep_preset(char *argument, double power) {
	printf("%s: ", argument);
	const char *name = strsep(&argument, ",");
	const char *settings[SETTINGS_MAX + 1] = {NULL};
	for (int i = 0; i < SETTINGS_MAX; i++) {
		settings[i] = strsep(&argument, ",");
	}
	deck = stage_load(name, settings, WIDTH, HEIGHT, power);
	while (deck_warmup_left(deck) > 0) {
		deck_step(deck);
	}
	deck_settle(deck);
	rewind_mark(deck);
	/* The first trial also compiles. */
	run_trial(INFINITY);
	struct cost usual = run_trial(INFINITY);
	printf("%u agents at %dx%d, step %.3f ms, draw %.3f ms\n", deck->sim->agents, deck->sim->width,
		deck->sim->height, usual.step, usual.draw);
	list_knobs(deck->sim->system);
	try_each(usual);
	try_together(usual);
	fflush(stdout);
	rewind_forget();
	stage_close();
}

TEST(sweep) {
	printf("%s\n", gpu->renderer);
	for (char **preset = arguments + 1; *preset; preset++) {
		sweep_preset(*preset, strtod(arguments[0], NULL));
	}
}

int main(int argc, char **argv) {
	if (argc < 3 || !(strtod(argv[1], NULL) > 0)) {
		fprintf(stderr, "usage: bench-knobs POWER PRESET[,KEY=VALUE...]...\n");
		return 2;
	}
	arguments = argv + 1;
	const struct CMUnitTest tests[] = {GPU_TEST(sweep)};
	return RUN_GPU_TESTS(tests);
}
