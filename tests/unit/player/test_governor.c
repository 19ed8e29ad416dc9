/* The governor, playing shows on simulated GPUs. None of them obeys its model exactly. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/quality.h"
#include "player/governor/file.h"

#define MINUTE 60.0
#define HOUR 3600.0
#define PIXELS 2e6
#define DURATION 100
#define FADE 8
/* The share of a plant's cost that is in its nodes. The rest is in its picture. */
#define NODE_SHARE 0.8
#define ON_COMPUTE(preset, index, most) \
	{ .name = (preset), .system = (index), .saturated = (most), .drawing = DRAWING_COMPUTE }

/* In ms a frame at a power of 1 on a Pi 4. A system's calibration sees only its first preset. */
static const struct workload {
	struct governed preset;
	double ms, step_share;
	bool plant; /* it grows from 40% of that over 90 s, and is resized only when it sprouts */
} workloads[] = {
	{ON_COMPUTE("web", 0, 500), 6, 0.6, false},
	{ON_COMPUTE("shoal", 1, 40), 4, 0.5, false},
	{ON_COMPUTE("tree", 2, 60), 7, 0.7, true},
	{ON_COMPUTE("dense", 1, 200), 9, 0.9, false},
	{ON_COMPUTE("haze", 0, 500), 5, 0.2, false},
};

enum {
	TREE = 2
};

struct machine {
	double power; /* when cool */
	double last_pass_ms;
	double refresh; /* Hz; 0 for 60 */
	double noise; /* the spread of frame times, as a share */
	double spikes; /* the share of frames that take four times as long */
	double (*slowing)(double seconds); /* NULL for never */
	int first_preset, preset_count; /* a count of 0 for all */
	double pinned; /* a power, or 0 */
	double lifetime; /* of a plant, in seconds; 0 for 140 */
	bool ideal_plant; /* it is resized at once, like any other preset */
};

struct totals {
	int frames, missed, slow; /* the last are those shown for more than one refresh */
	int rate_changes, resizes, size_changes; /* the last compare a preset with its previous play */
	double duty; /* the mean share of a frame that is used outside fades */
};

struct playing {
	const struct workload *workload;
	double power, start; /* a plant starts again each time that it sprouts */
	double sprouted_power;
};

static struct governor governor;
static struct machine machine;
static struct playing current, incoming;
static double now, cue_start, fade_end, last_powers[COUNT_OF(workloads)];
static uint64_t draws;

static int64_t period(void) {
	return seconds_to_ns(1 / (machine.refresh > 0 ? machine.refresh : 60));
}

static struct governor_display display(void) {
	return (struct governor_display){.period = period(), .pixels = PIXELS};
}

/* Cost rises a little faster than power, as caches overflow, and has a fixed part. */
static double deck_ms(const struct playing *deck, double steps) {
	const struct workload *workload = deck->workload;
	double load = pow(deck->power / machine.power, 1.1);
	if (workload->plant) {
		load = mix(load, pow(deck->sprouted_power / machine.power, 1.1), NODE_SHARE);
		load *= mix(0.4, 1, fmin(1, (now - deck->start) / 90));
	}
	return 0.2 + workload->ms * load * mix(1, steps, workload->step_share);
}

static struct playing load_deck(const struct workload *workload) {
	double power =
		machine.pinned > 0 ? machine.pinned : governor_power(&governor, &workload->preset);
	return (struct playing){workload, power, now, power};
}

/* The warm-up shows what a step costs, and the preset may be loaded again. */
static struct playing prepare(const struct workload *workload) {
	struct playing deck = load_deck(workload);
	struct governed preset = workload->preset;
	preset.power = deck.power;
	double slowing = machine.slowing ? machine.slowing(now) : 1;
	governor_preview(
		&governor, &preset, slowing * (deck_ms(&deck, 2) - deck_ms(&deck, 1)) * NS_PER_MS);
	return load_deck(workload);
}

static void begin(struct machine on) {
	machine = on;
	machine.preset_count = on.preset_count ? on.preset_count : (int)COUNT_OF(workloads);
	machine.lifetime = on.lifetime > 0 ? on.lifetime : 140;
	now = cue_start = fade_end = 0;
	incoming.workload = NULL;
	memset(last_powers, 0, sizeof(last_powers));
	governor_init(&governor);
	governor_set_gpu(&governor, "simulated", 1, display());
	governor_calibrate_last_pass(
		&governor, DRAWING_COMPUTE, PIXELS, machine.last_pass_ms * NS_PER_MS);
	for (int i = 0; i < 3; i++) {
		double power = fmin(machine.power / 2, workloads[i].preset.saturated);
		struct playing trial = {&workloads[i], power, 0, power};
		struct governed preset = workloads[i].preset;
		preset.power = power;
		governor_calibrate(&governor, &preset, deck_ms(&trial, 1) * NS_PER_MS, 0);
	}
	current = load_deck(&workloads[machine.first_preset]);
}

/* As the mixer does. */
static void change_decks(struct totals *totals) {
	double remaining = machine.preset_count > 1 ? cue_start + DURATION - FADE - now : HOUR * 1000;
	if (incoming.workload && now >= fade_end) {
		cue_start = now;
		current = incoming;
		incoming.workload = NULL;
	} else if (!incoming.workload && remaining <= 0) {
		incoming = prepare(&workloads[(current.workload - workloads + 1) % machine.preset_count]);
		fade_end = now + FADE;
		double *last = &last_powers[incoming.workload - workloads];
		totals->size_changes += *last > 0 && *last != incoming.power;
		*last = incoming.power;
	} else if (!incoming.workload && governor_wants_resize(&governor, seconds_to_ns(remaining))) {
		double power = governor_power(&governor, &current.workload->preset);
		governor_resize(&governor, current.power, power);
		current.power = power;
		totals->resizes++;
	}
}

static double frame_ms(double steps) {
	double ms = deck_ms(&current, steps) + machine.last_pass_ms;
	ms += incoming.workload ? deck_ms(&incoming, steps) + 0.6 * machine.last_pass_ms : 0;
	ms *= 1 + machine.noise * (random_unit(1, draws) - random_unit(2, draws));
	ms *= random_unit(3, draws++) < machine.spikes ? 4 : 1;
	return ms * (machine.slowing ? machine.slowing(now) : 1);
}

static struct totals play(double seconds) {
	struct totals totals = {0};
	int plain = 0;
	for (double end = now + seconds; now < end; totals.frames++) {
		change_decks(&totals);
		if (now - current.start >= machine.lifetime) {
			current.start = now;
		}
		if (current.start == now || machine.ideal_plant) {
			current.sprouted_power = current.power;
		}
		int stride = governor.stride;
		double length = ns_to_seconds(stride * period());
		struct governor_frame frame = {
			.work = seconds_to_ns(frame_ms(fmax(1, 60 * length)) / 1000),
			.display = display(),
			.pixels = PIXELS,
			.drawing = DRAWING_COMPUTE,
			.rate = INFINITY,
			.mixed = incoming.workload != NULL,
			.resizing = current.workload->plant && current.sprouted_power != current.power,
		};
		if (machine.pinned == 0) {
			frame.preset = current.workload->preset;
			frame.preset.power = fmax(current.power, frame.resizing ? current.sprouted_power : 0);
		}
		frame.elapsed =
			period() * (int64_t)fmax(stride, ceil((double)frame.work / (double)period()));
		governor_begin_frame(&governor, &frame);
		governor_observe(&governor, &frame);
		now += ns_to_seconds(frame.elapsed);
		totals.missed += frame.elapsed > stride * period();
		totals.slow += stride > 1;
		totals.rate_changes += governor.stride != stride;
		totals.duty += frame.mixed ? 0 : ns_to_seconds(frame.work) / length;
		plain += !frame.mixed;
	}
	totals.duty /= plain;
	print_message("to %5.0f s: %d frames, %d missed, %d slow; changes: %d of rate, %d of size, "
				  "%d resizes; duty %.2f, power %.2f\n",
		now, totals.frames, totals.missed, totals.slow, totals.rate_changes, totals.size_changes,
		totals.resizes, totals.duty, current.power);
	return totals;
}

static void assert_steady(struct totals totals) {
	assert_int_equal(totals.rate_changes, 0);
	assert_int_equal(totals.resizes, 0);
	assert_in_range(totals.size_changes, 0, 3);
	assert_true(totals.missed <= 1.2 * machine.spikes * totals.frames);
}

TEST(every_gpu_from_a_pi_up_is_filled_and_holds_60_through_fades) {
	for (int power = 1; power <= 30; power *= 3) {
		begin((struct machine){.power = power, .last_pass_ms = 1, .noise = 0.05});
		struct totals first = play(20 * MINUTE);
		assert_true(first.missed < first.frames / 200);
		struct totals later = play(HOUR);
		assert_steady(later);
		assert_int_equal(later.slow, 0);
		assert_near(later.duty, 0.37, 0.08);
	}
}

TEST(a_gpu_with_more_than_the_presets_can_use_gives_them_all_they_can) {
	begin((struct machine){.power = 1500, .last_pass_ms = 1, .noise = 0.3});
	assert_steady(play(HOUR));
	for (size_t i = 0; i < COUNT_OF(workloads); i++) {
		assert_exactly(last_powers[i], workloads[i].preset.saturated);
	}
}

TEST(a_slow_gpu_holds_a_steady_30) {
	begin((struct machine){.power = 0.2, .last_pass_ms = 2, .noise = 0.05});
	assert_int_equal(governor.stride, 2);
	play(20 * MINUTE);
	struct totals later = play(3 * HOUR);
	assert_steady(later);
	assert_int_equal(later.slow, later.frames);
	assert_near(later.duty, 0.37, 0.08);
}

TEST(a_screen_too_large_for_60_gets_30_with_a_full_picture_and_not_60_with_a_poor_one) {
	begin((struct machine){.power = 10, .last_pass_ms = 8});
	play(20 * MINUTE);
	struct totals later = play(HOUR);
	assert_steady(later);
	assert_int_equal(later.slow, later.frames);
	assert_true(last_powers[0] > 5);
}

TEST(a_hopeless_gpu_still_plays_and_is_left_in_peace) {
	begin((struct machine){.power = 0.01, .last_pass_ms = 200, .preset_count = 1});
	play(10 * MINUTE);
	struct totals later = play(HOUR);
	assert_int_equal(later.resizes + later.rate_changes, 0);
	assert_true(current.power >= POWER_MIN);
}

TEST(noise_and_spikes_change_nothing) {
	begin((struct machine){.power = 3, .last_pass_ms = 1, .noise = 0.3, .spikes = 0.02});
	play(30 * MINUTE);
	struct totals later = play(6 * HOUR);
	assert_steady(later);
	assert_int_equal(later.slow, 0);
}

static double stalls_now_and_then(double seconds) {
	return fmod(seconds, 47) < 0.7 ? 5 : 1;
}

TEST(a_disturbance_of_under_a_second_changes_nothing) {
	begin((struct machine){
		.power = 3, .last_pass_ms = 1, .slowing = stalls_now_and_then, .ideal_plant = true});
	play(30 * MINUTE);
	struct totals later = play(2 * HOUR);
	assert_int_equal(later.rate_changes + later.resizes + later.size_changes, 0);
}

TEST(such_a_disturbance_leaves_every_size_as_it_would_be_after_a_real_plant) {
	double calm[COUNT_OF(workloads)];
	begin((struct machine){.power = 3, .last_pass_ms = 1});
	play(2 * HOUR);
	memcpy(calm, last_powers, sizeof(calm));
	begin((struct machine){.power = 3, .last_pass_ms = 1, .slowing = stalls_now_and_then});
	play(30 * MINUTE);
	struct totals later = play(90 * MINUTE);
	assert_int_equal(later.rate_changes + later.resizes, 0);
	for (size_t i = 0; i < COUNT_OF(workloads); i++) {
		assert_near(last_powers[i] / calm[i], 1, 0.01);
	}
}

/* Down to half speed over five minutes, and back after an hour. */
static double throttles(double seconds) {
	return 1 + ease((seconds - HOUR) / 300) - ease((seconds - 2 * HOUR) / 300);
}

TEST(throttling_is_followed_down_and_back_with_hardly_a_missed_frame) {
	begin((struct machine){.power = 3, .last_pass_ms = 1, .noise = 0.05, .slowing = throttles});
	play(HOUR);
	double cool = last_powers[0];
	struct totals heating = play(30 * MINUTE);
	assert_true(heating.missed < 100);
	assert_int_equal(heating.slow, 0);
	assert_steady(play(30 * MINUTE));
	assert_near(last_powers[0] / cool, 0.47, 0.12);
	assert_int_equal(play(HOUR).missed, 0);
	assert_near(last_powers[0] / cool, 1, 0.2);
}

static double drops_for_an_hour(double seconds) {
	return seconds > HOUR && seconds < 2 * HOUR ? 3.5 : 1;
}

TEST(an_endless_preset_is_resized_when_the_gpu_slows_and_again_when_it_recovers) {
	begin((struct machine){
		.power = 8, .last_pass_ms = 0.5, .slowing = drops_for_an_hour, .preset_count = 1});
	assert_steady(play(HOUR));
	double before = current.power;
	struct totals drop = play(MINUTE);
	assert_true(drop.missed < 200);
	assert_int_equal(drop.resizes, 1);
	assert_int_equal(governor.stride, 1);
	assert_steady(play(HOUR - MINUTE));
	assert_int_equal(play(10 * MINUTE).resizes, 1);
	assert_near(current.power / before, 1, 0.3);
	assert_steady(play(HOUR));
}

/* A grown plant that plays alone, ten seconds before the GPU slows. It sprouts at 4000 s. */
static void begin_with_a_plant(double power, double (*slowing)(double seconds)) {
	begin((struct machine){.power = power,
		.last_pass_ms = 0.5,
		.slowing = slowing,
		.first_preset = TREE,
		.preset_count = 1,
		.lifetime = 1000});
	play(HOUR - 10);
}

static void play_until_it_sprouts(void) {
	play(current.start + machine.lifetime - now);
}

TEST(a_plant_that_cannot_shed_its_nodes_is_shrunk_once_and_gets_60_when_it_sprouts) {
	begin_with_a_plant(8, drops_for_an_hour);
	assert_int_equal(play(MINUTE).resizes, 1);
	double power = current.power, slowness = governor.memory.slowness;
	assert_near(slowness, 3.5, 0.5);
	assert_int_equal(governor.stride, 2);
	play_until_it_sprouts();
	assert_exactly(current.power, power);
	assert_exactly(governor.memory.slowness, slowness);
	play(2);
	assert_int_equal(governor.stride, 1);
	struct totals later = play(30 * MINUTE);
	assert_steady(later);
	assert_near(later.duty, 0.37, 0.08);
}

TEST(a_plant_that_cannot_yet_use_more_power_is_not_taken_for_a_faster_gpu) {
	begin_with_a_plant(8, drops_for_an_hour);
	double before = current.power;
	play(HOUR);
	assert_int_equal(play(HOUR).resizes, 1);
	assert_near(current.power / before, 1, 0.3);
	assert_near(governor.memory.slowness, 1, 0.2);
}

TEST(a_slow_gpu_is_not_sized_for_60_while_a_plant_waits_to_shrink) {
	begin_with_a_plant(0.3, drops_for_an_hour);
	assert_int_equal(play(MINUTE).resizes, 1);
	while (current.sprouted_power != current.power) {
		assert_int_equal(governor.target_stride, 2);
		play(MINUTE);
	}
}

static double drops_in_the_tree(double seconds) {
	return seconds > 37 * DURATION + 40 ? 3.5 : 1;
}

TEST(the_presets_after_a_shrunken_plant_get_60_at_once_and_their_full_size) {
	begin((struct machine){.power = 8, .last_pass_ms = 0.5, .slowing = drops_in_the_tree});
	play(37 * DURATION + 90);
	assert_ptr_equal(current.workload, &workloads[TREE]);
	assert_true(current.power < current.sprouted_power && governor.stride == 2);
	play(15);
	assert_int_equal(governor.stride, 1);
	struct totals later = play(4 * DURATION - 15);
	assert_int_equal(later.missed + later.slow, 0);
	assert_near(later.duty, 0.37, 0.08);
}

static double swings(double seconds) {
	return fmod(seconds, 10 * MINUTE) < 3 * MINUTE ? 3 : 1;
}

TEST(a_gpu_that_keeps_swinging_is_soon_followed_only_every_six_hours) {
	begin((struct machine){.power = 8, .last_pass_ms = 0.5, .slowing = swings, .preset_count = 1});
	play(2 * HOUR);
	struct totals later = play(12 * HOUR);
	assert_in_range(later.resizes, 0, 4);
	assert_in_range(later.rate_changes, 0, 4);
}

TEST(a_gpu_on_the_edge_of_60_does_not_flit_between_the_rates) {
	for (int percent = 40; percent <= 100; percent += 10 * SWEEP_STRIDE) {
		begin((struct machine){.power = percent / 100.0, .last_pass_ms = 1, .noise = 0.1});
		play(2 * HOUR);
		struct totals later = play(4 * HOUR);
		assert_in_range(later.rate_changes, 0, 2);
		assert_true(later.missed < later.frames / 1000);
	}
}

TEST(a_pinned_tier_that_is_too_much_gets_a_steady_30) {
	begin(
		(struct machine){.power = 1.1, .last_pass_ms = 1, .preset_count = 2, .pinned = POWER_PI5});
	play(20 * MINUTE);
	struct totals later = play(2 * HOUR);
	assert_steady(later);
	assert_int_equal(later.slow, later.frames);
}

TEST(no_display_is_taken_below_24_frames_a_second) {
	const struct {
		double refresh;
		int stride;
	} cases[] = {{24, 1}, {30, 1}, {50, 2}, {59.94, 2}, {144, 6}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		begin((struct machine){.power = 0.02, .last_pass_ms = 5, .refresh = cases[i].refresh});
		play(MINUTE);
		assert_int_equal(governor.stride, cases[i].stride);
	}
}

TEST(what_was_learned_is_remembered_for_the_same_gpu_only) {
	begin((struct machine){.power = 3, .last_pass_ms = 1});
	play(HOUR);
	char *text = governor_memory_print(&governor.memory);
	write_file(GOVERNOR_FILE, text);
	free(text);
	governor_init(&governor);
	assert_true(governor_memory_load(&governor.memory, GOVERNOR_FILE));
	governor_set_gpu(&governor, "simulated", 100, display());
	assert_near(governor_power(&governor, &workloads[3].preset) / last_powers[3], 1, 0.2);
	governor_set_gpu(&governor, "another", 100, display());
	assert_near(governor_power(&governor, &workloads[3].preset), 100, 0.1);
}

TEST(a_damaged_memory_is_ignored) {
	static const char *const texts[] = {"", "{\"throng\": ", "[]",
		"{\"throng\": \"0\", \"gpu\": \"\", \"slowness\": 1, \"pixel\": 1, \"systems\": {}, "
		"\"presets\": {}}",
		"{\"throng\": \"" THRONG_VERSION
		"\", \"gpu\": \"\", \"slowness\": -1, \"pixel\": 1, \"systems\": 1, \"presets\": 1}"};
	governor_init(&governor);
	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		write_file(GOVERNOR_FILE, texts[i]);
		assert_false(governor_memory_load(&governor.memory, GOVERNOR_FILE));
		assert_exactly(governor.memory.slowness, 1);
	}
}

TEST(more_presets_than_it_can_remember_all_get_a_size) {
	begin((struct machine){.power = 3, .last_pass_ms = 1});
	play(10);
	for (int i = 0; i < 5 * GOVERNOR_PRESETS_MAX; i++) {
		char name[16];
		snprintf(name, sizeof(name), "p%d", i);
		assert_near(governor_power(&governor, &(struct governed)ON_COMPUTE(name, 0, 500)), 2.5, 1);
	}
	assert_string_equal(governor.run.record->name, "web");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_gpu_from_a_pi_up_is_filled_and_holds_60_through_fades),
		cmocka_unit_test(a_gpu_with_more_than_the_presets_can_use_gives_them_all_they_can),
		cmocka_unit_test(a_slow_gpu_holds_a_steady_30),
		cmocka_unit_test(
			a_screen_too_large_for_60_gets_30_with_a_full_picture_and_not_60_with_a_poor_one),
		cmocka_unit_test(a_hopeless_gpu_still_plays_and_is_left_in_peace),
		cmocka_unit_test(noise_and_spikes_change_nothing),
		cmocka_unit_test(a_disturbance_of_under_a_second_changes_nothing),
		cmocka_unit_test(such_a_disturbance_leaves_every_size_as_it_would_be_after_a_real_plant),
		cmocka_unit_test(throttling_is_followed_down_and_back_with_hardly_a_missed_frame),
		cmocka_unit_test(
			an_endless_preset_is_resized_when_the_gpu_slows_and_again_when_it_recovers),
		cmocka_unit_test(
			a_plant_that_cannot_shed_its_nodes_is_shrunk_once_and_gets_60_when_it_sprouts),
		cmocka_unit_test(a_plant_that_cannot_yet_use_more_power_is_not_taken_for_a_faster_gpu),
		cmocka_unit_test(a_slow_gpu_is_not_sized_for_60_while_a_plant_waits_to_shrink),
		cmocka_unit_test(the_presets_after_a_shrunken_plant_get_60_at_once_and_their_full_size),
		cmocka_unit_test(a_gpu_that_keeps_swinging_is_soon_followed_only_every_six_hours),
		cmocka_unit_test(a_gpu_on_the_edge_of_60_does_not_flit_between_the_rates),
		cmocka_unit_test(a_pinned_tier_that_is_too_much_gets_a_steady_30),
		cmocka_unit_test(no_display_is_taken_below_24_frames_a_second),
		cmocka_unit_test(what_was_learned_is_remembered_for_the_same_gpu_only),
		cmocka_unit_test(a_damaged_memory_is_ignored),
		cmocka_unit_test(more_presets_than_it_can_remember_all_get_a_size),
	};
	return RUN_TESTS(tests);
}
