/*
 * Presets under the macros, bursts and the pointer, by measuring the picture. Each run starts from
 * the same moment, and is held to an untouched twin. Arguments name presets, or `all`.
 * After `--brief`, the recovery is played only from the largest scale and from bursts.
 */
#include <string.h>

#include "rig.h"
#include "show/load.h"
#include "sweep.h"

/* Seconds at one end of a macro, and then back at its centre. */
#define HOLD 1.5
#define RECOVERY 3.0
/* Enough for the macros that only change how agents are drawn. */
#define GLANCE 0.1

/* The eye tells apart about 0.02 of OKLab, and a tenth more or less of a trait. */
#define SEEN_DIFFERENCE 0.04
#define SEEN_CHANGE 0.1
#define SEEN_SPIN 20.0
/* Any nudge makes a chaotic picture differ, so a macro must do this many times as much. */
#define BEYOND_CHANCE 1.2
/* As shares of the twin's. Noise, a blank and a blur have no form. */
#define FORM_MIN 0.4
#define MOTION_MIN 0.1
#define CLIPPED_MAX 0.02
/* How far a trait may still be off, after the recovery. */
#define RECOVERED_CHANGE 0.35

static const char *const *names;
static bool brief;
static int failures;

struct twin {
	struct view view;
	double chance_difference, chance_change, chance_spin;
};

struct twins {
	const char *name;
	struct twin glance, held, recovered;
	double weakest; /* 1 is just seen */
	char weakest_label[32];
};

/* The largest ratio between their traits, as a logarithm. The floor hides dither and grey's hue. */
static double change_of(const struct view *a, const struct view *b) {
	double most = 0;
	for (int i = 0; i < TRAIT_COUNT; i++) {
		double floor = i == TRAIT_CHROMA ? 0.01 : 0.001;
		most = fmax(most, fabs(log((a->traits[i] + floor) / (b->traits[i] + floor))));
	}
	return most;
}

static void expect(const struct twins *twins, const char *label, const char *fault, double margin) {
	if (!(margin >= 1)) {
		print_message("%s, %s: %s (%.2f of what is needed)\n", twins->name, label, fault, margin);
		failures++;
	}
}

static void expect_seen(
	struct twins *twins, const char *label, const struct view *view, const struct twin *twin) {
	double margin = fmax(view_difference(view, &twin->view) /
			fmax(SEEN_DIFFERENCE, BEYOND_CHANCE * twin->chance_difference),
		change_of(view, &twin->view) / fmax(SEEN_CHANGE, BEYOND_CHANCE * twin->chance_change));
	margin = fmax(margin,
		fabs(view->spin - twin->view.spin) / fmax(SEEN_SPIN, BEYOND_CHANCE * twin->chance_spin));
	expect(twins, label, "hardly shows", margin);
	if (margin < twins->weakest) {
		twins->weakest = margin;
		snprintf(twins->weakest_label, sizeof(twins->weakest_label), "%s", label);
	}
}

static void expect_alive(const struct twins *twins, const char *label, const struct view *view,
	const struct twin *twin) {
	const double *usual = twin->view.traits;
	expect(twins, label, "loses its form", view->traits[TRAIT_FORM] / usual[TRAIT_FORM] / FORM_MIN);
	expect(twins, label, "stops", view->traits[TRAIT_MOTION] / usual[TRAIT_MOTION] / MOTION_MIN);
	expect(twins, label, "is blown out", (twin->view.clipped + CLIPPED_MAX) / view->clipped);
}

static void expect_recovery(const struct twins *twins, const char *label) {
	char later[48];
	snprintf(later, sizeof(later), "%s-after", label);
	struct view view = sweep_play(RECOVERY, later);
	const struct twin *twin = &twins->recovered;
	expect(twins, label, "does not come back",
		(RECOVERED_CHANGE + twin->chance_change) / change_of(&view, &twin->view));
}

static void measure_chance(struct twin *twin, double seconds) {
	struct view nudged = sweep_play(seconds, NULL);
	twin->chance_difference = view_difference(&nudged, &twin->view);
	twin->chance_change = change_of(&nudged, &twin->view);
	twin->chance_spin = fabs(nudged.spin - twin->view.spin);
}

static struct twins play_twins(const char *name) {
	struct twins twins = {.name = name, .weakest = INFINITY};
	twins.glance.view = sweep_play(GLANCE, NULL);
	sweep_rewind();
	twins.held.view = sweep_play(HOLD, "centre");
	twins.recovered.view = sweep_play(RECOVERY, "centre-after");
	sweep_rewind();
	sweep_set("macro.energy", MACRO_CENTRE + 0.002);
	measure_chance(&twins.held, HOLD);
	measure_chance(&twins.recovered, RECOVERY);
	return twins;
}

static void check_macro(struct twins *twins, enum macro macro, int end) {
	char target[32];
	char label[32];
	snprintf(target, sizeof(target), "macro.%s", macro_params[macro].name);
	snprintf(label, sizeof(label), "%s%d", macro_params[macro].name, end);
	bool drawn_only = macro == MACRO_WEIGHT || macro == MACRO_COLOUR || macro == MACRO_GLOW;
	const struct twin *twin = drawn_only ? &twins->glance : &twins->held;
	sweep_rewind();
	sweep_set(target, end);
	struct view view = sweep_play(drawn_only ? GLANCE : HOLD, label);
	expect_seen(twins, label, &view, twin);
	expect_alive(twins, label, &view, twin);
	sweep_set(target, MACRO_CENTRE);
	if (drawn_only) {
		view = sweep_play(0, NULL);
		expect(twins, label, "does not come back",
			SEEN_DIFFERENCE / view_difference(&view, &twin->view));
	} else if (!brief || (macro == MACRO_SCALE && end == 1)) {
		expect_recovery(twins, label);
	}
}

/* The first must show before any step is taken. The rest fall on beats, at 120 a minute. */
static void check_bursts(struct twins *twins) {
	sweep_rewind();
	struct twin before = {.view = sweep_play(0, NULL)};
	sim_burst(sweep_sim());
	struct view view = sweep_play(0, "burst");
	expect(
		twins, "a burst", "hardly shows", view_difference(&view, &before.view) / SEEN_DIFFERENCE);
	for (int beat = 0; beat < 3; beat++) {
		if (beat > 0) {
			sim_burst(sweep_sim());
		}
		view = sweep_play(HOLD / 3, "beats");
	}
	expect_alive(twins, "beats", &view, &twins->held);
	expect_recovery(twins, "beats");
}

static void check_pointer(struct twins *twins) {
	sweep_rewind();
	sweep_set("picture.pointer_y", 0.4);
	sweep_set("picture.pointer_radius", 300);
	sweep_set("picture.pointer_force", -1);
	struct view view = sweep_play(HOLD, "pointer");
	expect_seen(twins, "pointer", &view, &twins->held);
}

static void check_preset(const char *name) {
	sweep_open(name);
	struct twins twins = play_twins(name);
	for (int i = 0; i < 2 * MACRO_COUNT; i++) {
		check_macro(&twins, (enum macro)(i / 2), i % 2);
	}
	check_bursts(&twins);
	check_pointer(&twins);
	print_message("%s: the faintest is %s, at %.1f times what is needed\n", name,
		twins.weakest_label, twins.weakest);
	sweep_close();
	rig_tidy(NULL);
}

TEST(each_control_shows_does_no_harm_and_is_recovered_from) {
	if (names[0] && strcmp(names[0], "all") != 0) {
		for (const char *const *name = names; *name; name++) {
			check_preset(*name);
		}
	} else {
		struct show *show = show_load(&(struct show_request){.every_preset = true});
		for (size_t i = 0; i < show->preset_count; i++) {
			/* What has grown stays grown, so it has no steady state to come back to. */
			if (show->presets[i]->system != system_find("growth")) {
				check_preset(show->presets[i]->name);
			}
		}
		show_destroy(show);
	}
	assert_int_equal(failures, 0);
}

static const float *next_burst(struct sim *sim) {
	sim_burst(sim);
	return sim->shocks.slots[sim->shocks.latest].place;
}

TEST(a_burst_starts_at_the_pointer_or_else_far_from_the_last) {
	struct sim *sim = start((struct scenario){"tag", .settings = "agents=10 pointer_x=0.875"});
	const float *last = next_burst(sim);
	for (int i = 0; i < 100; i++) {
		const float *place = next_burst(sim);
		assert_between(hypotf(place[0] - last[0], place[1] - last[1]), 0.25, 0.85);
		last = place;
	}
	change(sim, "pointer_force=0.1");
	assert_exactly(next_burst(sim)[0], 0.875);
	sim_reseed(sim, 1);
	assert_false(sim->shocks.any);
}

int main(int argc, char **argv) {
	brief = argc > 1 && strcmp(argv[1], "--brief") == 0;
	names = (const char *const *)argv + 1 + brief;
	const struct CMUnitTest tests[] = {
		GPU_TEST(a_burst_starts_at_the_pointer_or_else_far_from_the_last),
		GPU_TEST(each_control_shows_does_no_harm_and_is_recovered_from),
	};
	return RUN_GPU_TESTS(tests);
}
