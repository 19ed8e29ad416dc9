/*
 * The governor's choice of path, size and rate, on simulated GPUs that have both paths. Work is in
 * millions of a Raspberry Pi 4's instructions, of which that GPU runs 270 in a 60 Hz frame.
 */
#include "unit.h"

#include <stdlib.h>

#include "player/governor/file.h"
#include "player/governor/plan/stride.h"
#include "sim/scale.h"

#define MINUTE 60.0
#define DURATION 100
#define FADE 8
#define PIXELS_1080P (1920.0 * 1080)
#define PI4_WORK_PER_SECOND (270.0 * 60)
/* The last pass at 1080p. */
#define RASTER_LAST_PASS 105
#define RASTER_FADE_LAST_PASS 150
#define COMPUTE_LAST_PASS 200
/* A step and a draw on the compute path, and the pixels of its picture, for each unit of power. */
#define COMPUTE_WORK 75
#define COMPUTE_PIXELS 200e3

enum {
	FISH,
	BIRDS,
	WEB,
	TREE,
	WORKLOAD_COUNT
};

/* Each is a system of its own. The detail's work is for 1080p, and the rest for a power of 1. */
static const struct workload {
	const char *name;
	bool half_rate;
	double step, draw, sprites, detail;
} workloads[WORKLOAD_COUNT] = {
	[FISH] = {"fish", false, 22, 2, 14, 3},
	[BIRDS] = {"birds", false, 20, 2, 12, 4},
	[WEB] = {"web", true, 72, 25, 0, 40},
	[TREE] = {"tree", true, 30, 80, 0, 25},
};

struct machine {
	double speed; /* where a Pi 4 is 1 */
	double raster_speed; /* of its drawing with triangles; 0 if that is the same */
	double refresh; /* Hz; 0 for 60 */
	double screens; /* its pixels, in screens of 1080p; 0 for 1 */
	bool scales;
	double pinned; /* a power, or 0 */
	int only; /* 1 + the only workload to play, or 0 for all */
	double (*slowing)(double seconds); /* NULL for never */
};

struct playing {
	int index;
	struct governed preset;
	struct pace pace;
	double steps_due;
};

struct totals {
	int frames, missed, resizes;
	int governed_changes; /* of rate, which are logged */
	int raster_frames;
	double least_detail; /* in pixels */
	/* For each preset, from the frames in which it plays alone. */
	struct {
		int frames, quickest, slowest; /* the last two are strides */
		double duty, power;
	} alone[WORKLOAD_COUNT];
	int fade_strides[WORKLOAD_COUNT]; /* of the last fade from each */
};

static struct governor governor;
static struct machine machine;
static struct playing current, incoming;
static bool fading;
static double now, cue_start;
static uint64_t draws;

static struct governor_display display(void) {
	return (struct governor_display){
		seconds_to_ns(1 / machine.refresh), machine.screens * PIXELS_1080P, machine.scales};
}

static struct governed describe(int index, enum drawing drawing) {
	return (struct governed){
		.name = workloads[index].name,
		.system = index,
		.saturated = 500,
		.drawing = drawing,
		.budget = {.pixels = COMPUTE_PIXELS,
			.half_rate = drawing == DRAWING_RASTER && workloads[index].half_rate},
		.wall_pixels = display().pixels,
	};
}

static double picture_pixels(const struct governed *preset) {
	return preset->drawing == DRAWING_RASTER
		? scale_detail_pixels(preset->power, display().pixels)
		: scale_picture_pixels(preset->budget, preset->power, display().pixels);
}

static double as_ns(double work, double speed) {
	return work / (speed * PI4_WORK_PER_SECOND) * NS_PER_SECOND *
		(machine.slowing ? machine.slowing(now) : 1);
}

static double step_ns(const struct governed *preset) {
	bool raster = preset->drawing == DRAWING_RASTER;
	double work = raster ? workloads[preset->system].step : COMPUTE_WORK / 2.0;
	return as_ns(1 + work * preset->power, machine.speed);
}

static double draw_ns(const struct governed *preset, double effort) {
	if (preset->drawing == DRAWING_COMPUTE) {
		return as_ns(1 + COMPUTE_WORK / 2.0 * preset->power, machine.speed);
	}
	const struct workload *workload = &workloads[preset->system];
	return as_ns((workload->draw + effort * workload->sprites) * preset->power +
			workload->detail * picture_pixels(preset) / PIXELS_1080P,
		machine.raster_speed);
}

static double last_pass_ns(enum drawing drawing, double pixels) {
	double raster = fading ? RASTER_FADE_LAST_PASS : RASTER_LAST_PASS;
	double work = drawing == DRAWING_RASTER ? raster : COMPUTE_LAST_PASS * (fading ? 1.5 : 1);
	return as_ns(work * pixels / PIXELS_1080P, machine.speed);
}

static void size_deck(struct playing *deck) {
	bool raster = deck->preset.drawing == DRAWING_RASTER;
	if (machine.pinned > 0) {
		deck->preset.power = machine.pinned;
		deck->pace = scale_pace(deck->preset.budget, machine.pinned, 1920, 1080);
	} else {
		deck->preset.power = governor_power(&governor, &deck->preset);
		deck->pace = raster ? governor_pace(&governor, &deck->preset) : PACE_FULL;
	}
}

static struct playing load_deck(int index) {
	struct governed compute = describe(index, DRAWING_COMPUTE);
	struct governed raster = describe(index, DRAWING_RASTER);
	bool by_raster = machine.pinned > 0 || governor_prefers_raster(&governor, &compute, &raster);
	struct playing deck = {.index = index, .preset = by_raster ? raster : compute};
	size_deck(&deck);
	return deck;
}

static void calibrate_path(enum drawing drawing) {
	governor_calibrate_last_pass(
		&governor, drawing, PIXELS_1080P, last_pass_ns(drawing, PIXELS_1080P));
	for (int i = 0; i < WORKLOAD_COUNT; i++) {
		struct governed trial = describe(i, drawing);
		trial.power = 0.7 * (drawing == DRAWING_RASTER ? machine.raster_speed : machine.speed);
		governor_calibrate(
			&governor, &trial, step_ns(&trial) + draw_ns(&trial, 1), step_ns(&trial));
	}
}

static void begin(struct machine on) {
	machine = on;
	machine.raster_speed = on.raster_speed > 0 ? on.raster_speed : on.speed;
	machine.refresh = on.refresh > 0 ? on.refresh : 60;
	machine.screens = on.screens > 0 ? on.screens : 1;
	now = cue_start = 0;
	fading = false;
	governor_init(&governor);
	governor_set_gpu(&governor, "simulated", POWER_PI5, display());
	calibrate_path(DRAWING_COMPUTE);
	calibrate_path(DRAWING_RASTER);
	current = load_deck(on.only ? on.only - 1 : 0);
}

static void update_fade_rate(struct playing *deck) {
	if (machine.pinned == 0 && deck->preset.drawing == DRAWING_RASTER) {
		deck->pace.fade_rate = governor_fade_rate(&governor, &deck->preset, deck->pace);
	}
}

/* As the mixer does. */
static void change_decks(struct totals *totals) {
	double remaining = machine.only ? 1e6 : cue_start + DURATION - FADE - now;
	if (fading && now >= cue_start + DURATION) {
		cue_start = now;
		current = incoming;
		fading = false;
	} else if (!fading && remaining <= 0) {
		incoming = load_deck((current.index + 1) % WORKLOAD_COUNT);
		update_fade_rate(&current);
		update_fade_rate(&incoming);
		fading = true;
	} else if (!fading && governor_wants_resize(&governor, seconds_to_ns(remaining))) {
		double before = current.preset.power;
		size_deck(&current);
		governor_resize(&governor, before, current.preset.power);
		totals->resizes++;
	}
}

static double deck_ns(struct playing *deck, double seconds, double share) {
	double effort = deck->pace.shares_effort ? share : 1;
	deck->steps_due += 60 * seconds * (deck->preset.budget.half_rate ? effort : 1);
	double steps = floor(deck->steps_due + 1e-3);
	deck->steps_due -= steps;
	return steps * step_ns(&deck->preset) + draw_ns(&deck->preset, effort);
}

static struct governor_frame describe_frame(void) {
	struct governor_frame frame = {
		.display = display(),
		.pixels = picture_pixels(&current.preset),
		.drawing = current.preset.drawing,
		.rate = current.pace.rate,
		.mixed = fading,
		.preset = machine.pinned > 0 ? (struct governed){0} : current.preset,
	};
	if (fading) {
		frame.pixels = fmax(frame.pixels, picture_pixels(&incoming.preset));
		frame.drawing = incoming.preset.drawing == frame.drawing ? frame.drawing : DRAWING_AUTO;
		frame.rate = fmin(current.pace.fade_rate, incoming.pace.fade_rate);
	}
	frame.pixels = machine.scales ? frame.pixels : frame.display.pixels;
	return frame;
}

static void count_alone(struct totals *totals, int stride, double duty) {
	int i = current.index, frames = ++totals->alone[i].frames;
	totals->alone[i].quickest = frames > 1 ? (int)fmin(totals->alone[i].quickest, stride) : stride;
	totals->alone[i].slowest = (int)fmax(totals->alone[i].slowest, stride);
	totals->alone[i].duty = mix(totals->alone[i].duty, duty, 1.0 / frames);
	totals->alone[i].power = current.preset.power;
}

static void play_frame(struct totals *totals) {
	change_decks(totals);
	struct governor_frame frame = describe_frame();
	governor_begin_frame(&governor, &frame);
	int stride = governor.stride;
	int64_t period = frame.display.period;
	double length = ns_to_seconds(stride * period);
	double share = fading ? ease((now - cue_start - DURATION + FADE) / FADE) : 0;
	double work = last_pass_ns(frame.drawing, frame.pixels) + deck_ns(&current, length, 1 - share) +
		(fading ? deck_ns(&incoming, length, share) : 0);
	frame.work = llround(work * (1 + 0.04 * (random_unit(1, draws) - random_unit(2, draws))));
	draws++;
	frame.elapsed = period * (int64_t)fmax(stride, ceil((double)frame.work / (double)period));
	governor_observe(&governor, &frame);
	now += ns_to_seconds(frame.elapsed);

	totals->frames++;
	totals->missed += frame.elapsed > stride * period;
	totals->governed_changes += governor.stride != stride;
	totals->raster_frames += frame.drawing == DRAWING_RASTER;
	totals->least_detail = fmin(totals->least_detail, picture_pixels(&current.preset));
	if (fading) {
		totals->fade_strides[current.index] = stride;
	} else {
		count_alone(totals, stride, ns_to_seconds(frame.work) / length);
	}
}

static struct totals play(double seconds) {
	struct totals totals = {.least_detail = INFINITY};
	for (double end = now + seconds; now < end;) {
		play_frame(&totals);
	}
	print_message("to %4.0f s: %d frames, %d raster, %d missed, %d changes, %d resizes;", now,
		totals.frames, totals.raster_frames, totals.missed, totals.governed_changes,
		totals.resizes);
	for (int i = 0; i < WORKLOAD_COUNT; i++) {
		if (totals.alone[i].frames == 0) {
			continue;
		}
		print_message(" %s %.2f at %d-%d, duty %.2f, fade %d;", workloads[i].name,
			totals.alone[i].power, totals.alone[i].quickest, totals.alone[i].slowest,
			totals.alone[i].duty, totals.fade_strides[i]);
	}
	print_message("\n");
	return totals;
}

/* Plays until the governor has settled, and returns the round after that, which must be calm. */
static struct totals settle(struct machine on) {
	begin(on);
	struct totals first = play(3 * WORKLOAD_COUNT * DURATION);
	assert_true(first.missed < first.frames / 200);
	struct totals round = play(WORKLOAD_COUNT * DURATION);
	assert_int_equal(round.missed + round.governed_changes + round.resizes, 0);
	return round;
}

static void assert_strides(const struct totals *totals, int quick, int slow) {
	for (int i = 0; i < WORKLOAD_COUNT; i++) {
		assert_int_equal(totals->alone[i].quickest, workloads[i].half_rate ? slow : quick);
		assert_int_equal(totals->alone[i].slowest, totals->alone[i].quickest);
	}
}

TEST(a_pi_draws_every_preset_at_the_screens_size_and_at_its_own_rate) {
	for (int scales = 0; scales <= 1; scales++) {
		struct totals round = settle((struct machine){.speed = 1, .scales = scales});
		assert_int_equal(round.raster_frames, round.frames);
		assert_exactly(round.least_detail, PIXELS_1080P);
		assert_strides(&round, 1, 2);
		for (int i = 0; i < WORKLOAD_COUNT; i++) {
			assert_near(round.alone[i].power, 0.95, 0.3);
			assert_true(round.alone[i].duty > 0.48);
			assert_int_equal(round.fade_strides[i], i == FISH ? 1 : 2);
		}
	}
}

TEST(a_slower_pi_gives_up_agents_and_then_the_fades_rate_but_not_its_sharpness) {
	struct totals round = settle((struct machine){.speed = 0.85, .scales = true});
	assert_exactly(round.least_detail, PIXELS_1080P);
	assert_strides(&round, 1, 2);
	assert_near(round.alone[FISH].power, 0.55, 0.1);
	assert_int_equal(round.fade_strides[FISH], 1);

	round = settle((struct machine){.speed = 0.72, .scales = true});
	assert_exactly(round.least_detail, PIXELS_1080P);
	assert_strides(&round, 1, 2);
	assert_int_equal(round.fade_strides[FISH], 2);
}

TEST(a_pi_with_a_4k_screen_draws_a_smaller_detail_for_the_scaler) {
	const double speeds[] = {POWER_PI4, POWER_PI5};
	for (size_t i = 0; i < COUNT_OF(speeds); i++) {
		struct totals round =
			settle((struct machine){.speed = speeds[i], .screens = 4, .scales = true});
		assert_int_equal(round.raster_frames, round.frames);
		assert_strides(&round, 1, 2);
		assert_near(round.least_detail / PIXELS_1080P, speeds[i], 0.35 * speeds[i]);
	}
}

TEST(each_preset_keeps_its_rate_on_other_displays_whether_governed_or_pinned) {
	const struct {
		double refresh;
		int quick, slow;
	} cases[] = {{50, 1, 2}, {59.94, 1, 2}, {120, 2, 4}, {144, 2, 5}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		for (int pinned = 0; pinned <= 1; pinned++) {
			struct totals round = settle(
				(struct machine){.speed = 1.3, .refresh = cases[i].refresh, .pinned = pinned});
			assert_strides(&round, cases[i].quick, cases[i].slow);
		}
	}
}

TEST(a_gpu_with_room_plays_the_raster_path_at_the_full_rate_and_gives_nothing_up) {
	struct totals round = settle((struct machine){.speed = 14, .screens = 4});
	assert_int_equal(round.raster_frames, round.frames);
	assert_strides(&round, 1, 1);
	for (int i = 0; i < WORKLOAD_COUNT; i++) {
		assert_false(load_deck(i).pace.shares_effort);
	}
}

TEST(a_gpu_that_affords_the_screen_by_compute_stays_there) {
	struct totals round = settle((struct machine){.speed = 30});
	assert_int_equal(round.raster_frames, 0);
	assert_strides(&round, 1, 1);
}

TEST(the_path_is_chosen_for_the_whole_wall_and_not_for_this_screen) {
	settle((struct machine){.speed = 30});
	struct governed compute = describe(FISH, DRAWING_COMPUTE);
	struct governed raster = describe(FISH, DRAWING_RASTER);
	assert_false(governor_prefers_raster(&governor, &compute, &raster));
	compute.wall_pixels = raster.wall_pixels = 8 * PIXELS_1080P;
	assert_true(governor_prefers_raster(&governor, &compute, &raster));
}

TEST(a_gpu_with_weak_raster_hardware_stays_on_the_compute_path) {
	struct machine wall = {.speed = 100, .screens = 16};
	begin(wall);
	assert_int_equal(current.preset.drawing, DRAWING_RASTER);
	wall.raster_speed = 3;
	assert_int_equal(settle(wall).raster_frames, 0);
}

static double hot_for_ten_minutes(double seconds) {
	return seconds > 5 * MINUTE && seconds < 15 * MINUTE ? 1.9 : 1;
}

TEST(an_endless_preset_falls_to_30_on_a_hot_pi_and_returns_when_that_cools) {
	begin((struct machine){.speed = 1, .only = 1 + FISH, .slowing = hot_for_ten_minutes});
	assert_int_equal(play(5 * MINUTE).alone[FISH].slowest, 1);
	assert_true(play(MINUTE).missed < 120);
	struct totals hot = play(9 * MINUTE);
	assert_int_equal(hot.missed + hot.resizes, 0);
	assert_int_equal(hot.alone[FISH].quickest, 2);
	assert_exactly(hot.least_detail, PIXELS_1080P);
	play(10 * MINUTE);
	struct totals cool = play(10 * MINUTE);
	assert_int_equal(cool.missed + cool.resizes, 0);
	assert_int_equal(cool.alone[FISH].slowest, 1);
}

TEST(a_gpu_on_the_edge_of_60_does_not_flit_between_the_rates) {
	for (int percent = 62; percent <= 72; percent += 2 * SWEEP_STRIDE) {
		begin((struct machine){.speed = percent / 100.0, .only = 1 + FISH});
		play(20 * MINUTE);
		struct totals later = play(30 * MINUTE);
		assert_in_range(later.resizes + later.governed_changes, 0, 2);
		assert_int_equal(later.missed, 0);
	}
}

TEST(a_slow_preset_on_the_compute_path_does_not_slow_those_on_the_raster_path) {
	begin((struct machine){.speed = 1});
	current.preset = describe(FISH, DRAWING_COMPUTE);
	size_deck(&current);
	assert_int_equal(play(DURATION - FADE).alone[FISH].quickest, 2);
	assert_int_equal(play(DURATION).alone[BIRDS].slowest, 1);
}

TEST(a_system_that_was_never_calibrated_is_judged_by_the_last_pass) {
	begin((struct machine){.speed = 1});
	for (enum drawing drawing = DRAWING_COMPUTE; drawing <= DRAWING_RASTER; drawing++) {
		governor.memory.paths[drawing].system_costs[BIRDS] = 0;
		governor.memory.paths[drawing].system_costs[WEB] = 0;
	}
	struct totals round = play(WORKLOAD_COUNT * DURATION);
	assert_int_equal(round.raster_frames, round.frames);
	assert_int_equal(round.missed, 0);
	assert_strides(&round, 1, 2);
}

TEST(both_paths_are_remembered) {
	settle((struct machine){.speed = 1});
	double powers[WORKLOAD_COUNT];
	for (int i = 0; i < WORKLOAD_COUNT; i++) {
		struct governed raster = describe(i, DRAWING_RASTER);
		powers[i] = governor_outlook(&governor, &raster).power;
	}
	char *text = governor_memory_print(&governor.memory);
	write_file(GOVERNOR_FILE, text);
	free(text);
	governor_init(&governor);
	assert_true(governor_memory_load(&governor.memory, GOVERNOR_FILE));
	assert_near(governor.memory.paths[DRAWING_RASTER].timed_pixels / PIXELS_1080P, 1, 0.01);
	governor_set_gpu(&governor, "simulated", POWER_DESKTOP, display());
	for (int i = 0; i < WORKLOAD_COUNT; i++) {
		struct playing deck = load_deck(i);
		assert_int_equal(deck.preset.drawing, DRAWING_RASTER);
		assert_near(deck.preset.power / powers[i], 1, 0.02);
	}
}

TEST(a_file_with_only_the_compute_paths_costs_is_read) {
	write_file(GOVERNOR_FILE,
		"{\"throng\": \"" THRONG_VERSION "\", \"gpu\": \"V3D\", \"slowness\": 1.1, \"pixel\": 2.5, "
		"\"systems\": {\"slime\": 6e6}, \"presets\": {\"web\": 5e6}}");
	governor_init(&governor);
	assert_true(governor_memory_load(&governor.memory, GOVERNOR_FILE));
	struct governed compute = describe(WEB, DRAWING_COMPUTE);
	struct governed raster = describe(WEB, DRAWING_RASTER);
	compute.system = raster.system = 0;
	compute.power = 1;
	assert_near(governor_expect(&governor, &compute), 6.6e6, 1);
	assert_exactly(governor.memory.presets[0].paths[DRAWING_COMPUTE].cost, 5e6);
	assert_false(governor_is_calibrated(&governor, &raster));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_pi_draws_every_preset_at_the_screens_size_and_at_its_own_rate),
		cmocka_unit_test(a_slower_pi_gives_up_agents_and_then_the_fades_rate_but_not_its_sharpness),
		cmocka_unit_test(a_pi_with_a_4k_screen_draws_a_smaller_detail_for_the_scaler),
		cmocka_unit_test(each_preset_keeps_its_rate_on_other_displays_whether_governed_or_pinned),
		cmocka_unit_test(
			a_gpu_with_room_plays_the_raster_path_at_the_full_rate_and_gives_nothing_up),
		cmocka_unit_test(a_gpu_that_affords_the_screen_by_compute_stays_there),
		cmocka_unit_test(the_path_is_chosen_for_the_whole_wall_and_not_for_this_screen),
		cmocka_unit_test(a_gpu_with_weak_raster_hardware_stays_on_the_compute_path),
		cmocka_unit_test(an_endless_preset_falls_to_30_on_a_hot_pi_and_returns_when_that_cools),
		cmocka_unit_test(a_gpu_on_the_edge_of_60_does_not_flit_between_the_rates),
		cmocka_unit_test(a_slow_preset_on_the_compute_path_does_not_slow_those_on_the_raster_path),
		cmocka_unit_test(a_system_that_was_never_calibrated_is_judged_by_the_last_pass),
		cmocka_unit_test(both_paths_are_remembered),
		cmocka_unit_test(a_file_with_only_the_compute_paths_costs_is_read),
	};
	return RUN_TESTS(tests);
}
