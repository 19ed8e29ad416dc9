/* The flash limiter, on patterns that no preset could be made to draw. */
#include <stdlib.h>
#include <string.h>

#include "fixture.h"
#include "gpu/readback.h"
#include "limiter_reference.h"
#include "render/present.h"

#define FRAMES_MAX 512
/* Below the highlights' roll-off. */
#define BRIGHT 0.8125F

struct patch {
	int x, y, width, height;
	float colour[3];
};

static struct canvas canvas;
static struct presenter presenter;
static struct render_target target;
static struct composition composition;
static struct texels texels;
static uint8_t *pixels;

static size_t frame_bytes(void) {
	return sizeof(uint8_t[4]) * target.width * target.height;
}

static void open_screen(int width, int height, double rate) {
	canvas_finish(&canvas);
	presenter_finish(&presenter);
	render_target_finish(&target, gpu);
	canvas_init(&canvas, gpu, width, height);
	presenter_init(&presenter, gpu, width, height);
	assert_true(render_target_init(&target, gpu, width, height));
	texels = blank_texels(width, height);
	pixels = scratch(frame_bytes());
	composition = (struct composition){.decks = {canvas_mix_input(&canvas)},
		.deck_count = 1,
		.elapsed = seconds_to_ns(1 / rate),
		.limit_flashes = true};
}

static void fill(struct patch patch, bool lit) {
	for (int i = 0; i < patch.width * patch.height; i++) {
		float *texel =
			texels.at[(patch.y + i / patch.width) * texels.width + patch.x + i % patch.width];
		for (int c = 0; c < 3; c++) {
			texel[c] = lit ? patch.colour[c] : 0;
		}
	}
}

static struct patch whole(float grey) {
	return (struct patch){0, 0, target.width, target.height, {grey, grey, grey}};
}

static void show(void) {
	glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
	bind_texture(0, canvas.picture);
	glTexSubImage2D(
		GL_TEXTURE_2D, 0, 0, 0, texels.width, texels.height, GL_RGBA, GL_FLOAT, texels.at);
	canvas_update_glow(&canvas);
	presenter_draw(&presenter, &composition, target.framebuffer);
	assert_true(render_target_read(&target, pixels));
}

static double shown(int x, int y, int channel) {
	int pixel = (target.height - 1 - y) * target.width + x;
	double code = pixels[4 * pixel + channel] / 255.0;
	return code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
}

static double grey_in(struct patch patch) {
	double sum = 0;
	for (int i = 0; i < patch.width * patch.height; i++) {
		sum += shown(patch.x + i % patch.width, patch.y + i / patch.width, 1);
	}
	return sum / (patch.width * patch.height);
}

static bool lit_at(double time, double hertz) {
	return fmod(time * hertz, 1) < 0.5;
}

/* The most changes of 0.1, by turns up and down, within any `span` frames. */
static int most_changes(const double *greys, int count, int span) {
	int frames[FRAMES_MAX];
	int changes = 0;
	int heading = 0;
	int most = 0;
	double low = greys[0];
	double high = greys[0];
	for (int i = 0, first = 0; i < count; i++) {
		bool rose = heading <= 0 && greys[i] - low >= 0.1;
		if (rose || (heading >= 0 && high - greys[i] >= 0.1)) {
			heading = rose ? 1 : -1;
			low = high = greys[i];
			frames[changes++] = i;
			while (first < changes && frames[first] < i - span) {
				first++;
			}
			most = changes - first > most ? changes - first : most;
		}
		low = fmin(low, greys[i]);
		high = fmax(high, greys[i]);
	}
	return most;
}

TEST(it_agrees_with_the_reference_as_it_takes_hold_and_lets_go) {
	enum {
		RATE = 23
	};
	static const struct patch patches[] = {
		{5, 3, 4, 3, {0.75F, 0.75F, 0.5F}},
		{30, 14, 18, 13, {0.1875F, 0, 0}},
		{10, 15, 9, 9, {0, 0.25F, 0.75F}},
	};
	static const double hertz[] = {7, 4.5, 0.7};
	open_screen(COLUMNS, ROWS, RATE);
	struct limiter_reference *reference = scratch(sizeof(*reference));
	struct picture *light = scratch(sizeof(*light));
	double most_held = 0;
	for (int frame = 0; frame < 6 * RATE; frame++) {
		for (size_t i = 0; i < COUNT_OF(patches) && frame < 2 * RATE; i++) {
			fill(patches[i], lit_at((double)frame / RATE, hertz[i]));
		}
		/* Then checks that reverse, too faint for any window to notice. */
		for (int i = 0; i < 15 * 11 && frame >= 3 * RATE && frame < 5 * RATE; i++) {
			fill((struct patch){22 + i % 15, i / 15, 1, 1, {0.25F, 0.25F, 0.25F}},
				(i + frame / 2) % 2);
		}
		show();
		for (int i = 0; i < 3 * ROWS * COLUMNS; i++) {
			light->at[i / 3 / COLUMNS][i / 3 % COLUMNS][i % 3] = texels.at[i / 3][i % 3];
		}
		reference_limit(reference, light, 1.0 / RATE);
		for (int i = 0; i < 3 * ROWS * COLUMNS; i++) {
			int x = i / 3 % COLUMNS;
			int y = i / 3 / COLUMNS;
			double wanted = reference->shown.at[y][x][i % 3];
			/* Dither and rounding come to a code and a half. */
			assert_near(shown(x, y, i % 3), wanted, 0.001 + 0.015 * sqrt(wanted));
			most_held = fmax(most_held, fabs(wanted - light->at[y][x][i % 3]));
		}
	}
	assert_between(most_held, 0.6, 1);
}

/*
 * A tile is 12 pixels here, and a cell 4. The worst place is halfway between cells, where the
 * faintest flash needs a cell more.
 */
TEST(a_faint_or_bright_tile_is_held_wherever_it_lies) {
	enum {
		RATE = 20,
		FRAMES = 2 * RATE
	};
	static const struct patch patches[] = {
		{18, 18, 16, 16, {0.105F, 0.105F, 0.105F}},
		{58, 18, 12, 12, {BRIGHT, BRIGHT, BRIGHT}},
		{96, 96, 12, 12, {0.3F, 0.3F, 0.3F}},
		{2, 62, 12, 12, {0.135F, 0.135F, 0.135F}},
	};
	for (size_t i = 0; i < COUNT_OF(patches); i++) {
		open_screen(108, 108, RATE);
		double greys[FRAMES];
		for (int frame = 0; frame < FRAMES; frame++) {
			fill(patches[i], lit_at((double)frame / RATE, 4));
			show();
			greys[frame] = grey_in(patches[i]);
		}
		assert_in_range(most_changes(greys, FRAMES, RATE), 4, 6);
	}
}

TEST(strips_that_flash_slowly_by_turns_do_not_make_the_whole_flash) {
	enum {
		RATE = 24,
		FRAMES = 3 * RATE,
		STRIPS = 4
	};
	for (int limited = 0; limited < 2; limited++) {
		open_screen(COLUMNS, ROWS, RATE);
		composition.limit_flashes = limited;
		double greys[FRAMES];
		for (int frame = 0; frame < FRAMES; frame++) {
			for (int i = 0; i < STRIPS; i++) {
				struct patch strip = whole(BRIGHT);
				strip.width /= STRIPS;
				strip.x = i * strip.width;
				fill(strip, frame % (4 * STRIPS) / 2 == 2 * i);
			}
			show();
			greys[frame] = grey_in(whole(0));
		}
		assert_int_equal(most_changes(greys, FRAMES, RATE) > 6, !limited);
	}
}

/* Glow adds no light, but it moves some out of highlights where it would have been rolled off. */
TEST(glow_that_strobes_over_bright_specks_is_held) {
	enum {
		RATE = 12,
		FRAMES = 18
	};
	/* The last is large enough for a fine glow. */
	static const int sides[] = {432, 432, 600};
	for (size_t run = 0; run < COUNT_OF(sides); run++) {
		int side = sides[run];
		bool limited = run > 0;
		open_screen(side, side, RATE);
		composition.limit_flashes = limited;
		composition.decks[0].brightness = 2;
		for (int i = 0; i < side * side / 16; i++) {
			fill((struct patch){i % (side / 4) * 4, i / (side / 4) * 4, 2, 2, {1, 1, 1}}, true);
		}
		double greys[FRAMES];
		for (int frame = 0; frame < FRAMES; frame++) {
			composition.decks[0].glow = frame % 2 * 2;
			show();
			greys[frame] = grey_in((struct patch){200, 200, 48, 48, {0}});
		}
		assert_int_equal(most_changes(greys, FRAMES, RATE) > 6, !limited);
	}
}

/* Bursts of any speed, depth and shape, with rests between, by a knob and by the master fade. */
TEST(no_rhythm_gets_through_at_any_refresh_rate) {
	static const int rates[] = {24, 30, 50, 60, 144};
	const char *wanted = getenv("THRONG_ROUNDS");
	long rounds = wanted ? strtol(wanted, NULL, 10) : 5;
	for (int seed = 0; seed < rounds; seed++) {
		int rate = rates[seed % COUNT_OF(rates)];
		int frames = (int)fmin(FRAMES_MAX, 5 * rate);
		open_screen(ROWS, ROWS, rate);
		fill(whole(BRIGHT), true);
		double greys[FRAMES_MAX] = {0};
		for (int frame = 0; frame < frames; frame++) {
			double time = (double)frame / rate;
			uint64_t burst =
				random_bits(seed, (uint64_t)(time / mix(0.3, 2, random_unit(~seed, 0))));
			double hertz = mix(1, 4, random_unit(burst, 0)) * (random_unit(burst, 1) < 0.4 ? 6 : 1);
			double wave = random_unit(burst, 2) < 0.5
				? fmod(time * hertz, 1) < random_unit(burst, 3)
				: 0.5 + 0.5 * sin(TAU * time * hertz);
			double level = mix(random_unit(burst, 4), random_unit(burst, 5) < 0.5, wave);
			composition.decks[0].brightness = seed % 2 ? level : 1;
			composition.dim = seed % 2 ? 0 : 1 - level;
			show();
			greys[frame] = grey_in(whole(0));
		}
		int most = most_changes(greys, frames, rate);
		if (most > 6) {
			fail_msg("seed %d gives %d changes in a second", seed, most);
		}
	}
}

/* Strobes the left third of a grey picture, and leaves it unlit with the limiter holding. */
static void strobe_left(int frames) {
	struct patch left = whole(BRIGHT);
	left.width /= 3;
	fill(whole(0.25F), true);
	for (int frame = frames - 1; frame >= 0; frame--) {
		fill(left, frame % 2);
		show();
	}
}

static uint8_t *keep(void) {
	return memcpy(scratch(frame_bytes()), pixels, frame_bytes());
}

/* Whether the limiter held any of the frame just shown. */
static bool holds(void) {
	struct texels hold =
		download_texture(presenter.limiter.hold, presenter.limiter.columns, presenter.limiter.rows);
	bool any = false;
	for (int i = 0; i < hold.width * hold.height; i++) {
		any |= hold.at[i][0] != 0;
	}
	return any;
}

TEST(what_the_rule_allows_is_never_held) {
	enum {
		RATE = 40
	};
	static const struct {
		float dark, bright;
		double hertz;
		int frames; /* and then it stays dark */
	} cases[] = {
		{0, BRIGHT, 175.0 / 60, 2 * RATE + 3},
		{0.3F, 0.39F, 10, RATE},
		{0.82F, 1, 10, RATE},
		/* Three flashes, as fast as can be. */
		{0, BRIGHT, RATE / 2.0, 6},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		open_screen(ROWS, ROWS, RATE);
		for (int frame = 0; frame < cases[i].frames + 4; frame++) {
			bool lit = frame < cases[i].frames && !lit_at((frame + 0.1) / RATE, cases[i].hertz);
			fill(whole(lit ? cases[i].bright : cases[i].dark), true);
			show();
			if (holds()) {
				fail_msg("case %zu is held in frame %d", i, frame);
			}
		}
	}
}

struct grating {
	double pitch, degrees; /* the first in pixels */
	bool checked;
	float colours[2][3];
};

static void draw_grating(const struct grating *grating, struct patch area, double phase) {
	double angle = grating->degrees * TAU / 360;
	for (int i = 0; i < area.width * area.height; i++) {
		int x = area.x + i % area.width;
		int y = area.y + i / area.width;
		double across = (x * cos(angle) + y * sin(angle) + 0.25) / grating->pitch + phase;
		double along = grating->checked ? (y * cos(angle) - x * sin(angle)) / grating->pitch : 0;
		int side = (int)(floor(2 * across) + floor(2 * along)) & 1;
		memcpy(texels.at[y * texels.width + x], grating->colours[side], sizeof(float[3]));
	}
}

/* The last covers just the area that WCAG allows, where four regions meet. */
TEST(patterns_that_reverse_or_slide_are_held_and_stay_sharp) {
	enum {
		RATE = 16,
		FRAMES = 2 * RATE,
		SIDE = 108,
		PROBES = 16
	};
	static const struct {
		struct grating grating;
		double step; /* in cycles a frame */
		int side;
	} cases[] = {
		{{12, 0, false, {{0}, {BRIGHT, BRIGHT, BRIGHT}}}, 0.5, SIDE},
		{{2, 90, false, {{0.3F, 0.3F, 0.3F}, {0.42F, 0.42F, 0.42F}}}, 0.5, SIDE},
		{{5, 37, true, {{0}, {0.5F, 0.5F, 0.5F}}}, 0.5, SIDE},
		{{54, 0, true, {{0}, {0.5F, 0.5F, 0.5F}}}, 0.5, SIDE},
		{{4, 120, false, {{0.5F, 0, 0}, {0.1F, 0.1F, 0.1F}}}, 0.5, SIDE},
		{{6, 20, false, {{0}, {0.5F, 0.5F, 0.5F}}}, 0.3, SIDE},
		{{4, 0, true, {{0}, {0.5F, 0.5F, 0.5F}}}, 0.5, 22},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct grating *grating = &cases[i].grating;
		int side = cases[i].side, corner = (SIDE - side) / 2;
		int channel = grating->colours[0][0] > grating->colours[0][1] ? 0 : 1;
		open_screen(SIDE, SIDE, RATE);
		double probes[PROBES][FRAMES];
		for (int frame = 0; frame < FRAMES; frame++) {
			draw_grating(
				grating, (struct patch){corner, corner, side, side, {0}}, frame * cases[i].step);
			show();
			for (int p = 0; p < PROBES; p++) {
				double light = shown(corner + (int)(side * random_unit(1, p)),
					corner + (int)(side * random_unit(2, p)), channel);
				assert_between(fmin(fabs(light - grating->colours[0][channel]),
								   fabs(light - grating->colours[1][channel])),
					0, 0.015);
				probes[p][frame] = light;
			}
		}
		for (int p = 0; p < PROBES; p++) {
			int most = most_changes(probes[p], FRAMES, RATE);
			if (most > 6) {
				fail_msg("case %zu gives %d changes in a second", i, most);
			}
		}
	}
}

/* Half of the pixels flash several times a second here, but each in its own time. */
TEST(a_dense_crowd_of_moving_specks_is_never_held) {
	enum {
		RATE = 30,
		SIDE = 108,
		SPECKS = 700
	};
	open_screen(SIDE, SIDE, RATE);
	for (int frame = 0; frame < 2 * RATE; frame++) {
		fill(whole(0), false);
		for (int i = 0; i < SPECKS; i++) {
			int x = (int)(SIDE * random_unit(1, i) + frame * mix(1, 2, random_unit(2, i)));
			int y = (int)(random_unit(3, i) * (SIDE - 1));
			fill((struct patch){x % (SIDE - 1), y, 2, 2, {0.25F, 0.25F, 0.25F}}, true);
		}
		show();
		assert_false(holds());
	}
}

TEST(a_strobe_comes_to_rest_on_its_lit_frames_and_they_go_on_moving) {
	enum {
		RATE = 20
	};
	for (int first_lit = 0; first_lit < 2; first_lit++) {
		open_screen(COLUMNS, ROWS, RATE);
		const uint8_t *lit_frame = NULL;
		for (int frame = 0; frame < 2 * RATE; frame++) {
			bool lit = (frame + first_lit) % 2;
			fill(whole(0.5F), true);
			fill((struct patch){frame, 10, 1, 1, {0}}, false);
			composition.decks[0].brightness = lit;
			show();
			if (frame > 3 * RATE / 2 && lit) {
				assert_exactly(shown(frame, 10, 1), 0);
				assert_near(shown(frame - 1, 10, 1), 0.5, 0.015);
				lit_frame = keep();
			} else if (lit_frame) {
				for (size_t i = 0; i < frame_bytes(); i++) {
					assert_near(pixels[i], lit_frame[i], 1);
				}
			}
		}
	}
}

TEST(the_cpu_learns_when_it_acts_and_when_it_has_stopped) {
	open_screen(COLUMNS, ROWS, 20);
	for (int frame = 0; frame < 70; frame++) {
		fill(whole(BRIGHT), frame < 20 && frame % 2);
		show();
		bool acting = limiter_poll(&presenter.limiter);
		if (frame < 7 || frame > 60) {
			assert_false(acting);
		} else if (frame > 14 && frame < 35) {
			assert_true(acting);
		}
	}
}

TEST(turning_it_off_ends_a_hold_at_once) {
	open_screen(COLUMNS, ROWS, 20);
	strobe_left(11);
	composition.limit_flashes = false;
	fill(whole(0.5F), true);
	show();
	assert_near(shown(2, 2, 1), 0.5, 0.015);
}

TEST(calm_parts_are_untouched_and_all_is_as_it_was_two_seconds_after) {
	open_screen(96, 54, 20);
	strobe_left(1);
	const uint8_t *plain = keep();
	strobe_left(30);
	assert_memory_not_equal(pixels, plain, frame_bytes());
	for (size_t row = 0; row < 54; row++) {
		size_t middle = 4 * (row * 96 + 48);
		assert_memory_equal(pixels + middle, plain + middle, sizeof(uint8_t[48][4]));
	}
	for (int frame = 0; frame < 40; frame++) {
		show();
	}
	assert_memory_equal(pixels, plain, frame_bytes());
}

TEST(a_repeat_read_back_without_waiting_is_the_same_frame) {
	open_screen(96, 54, 20);
	strobe_left(12);
	struct readback readback;
	assert_true(readback_init(&readback, gpu, frame_bytes()));
	for (int i = 0; i < 3; i++) {
		assert_false(readback_ready(&readback));
		glClear(GL_COLOR_BUFFER_BIT);
		struct screen_view whole = view_of_wall(target.width, target.height);
		presenter_show(&presenter, &composition, &whole,
			&(struct screen_target){WHOLE_WALL, target.framebuffer, whole.width, whole.height, 0});
		readback_start(&readback, &target);
		glFinish();
		assert_true(readback_ready(&readback));
		assert_memory_equal(readback_map(&readback), pixels, frame_bytes());
		readback_unmap(&readback);
	}
	readback_finish(&readback, gpu);
}

TEST(a_broken_frame_is_soon_forgotten) {
	open_screen(COLUMNS, ROWS, 20);
	strobe_left(12);
	fill(whole(NAN), true);
	show();
	fill(whole(INFINITY), true);
	show();
	strobe_left(20);
	assert_between(grey_in((struct patch){0, 0, COLUMNS / 3, ROWS, {0}}), 0.1, BRIGHT);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(it_agrees_with_the_reference_as_it_takes_hold_and_lets_go),
		GPU_TEST(a_faint_or_bright_tile_is_held_wherever_it_lies),
		GPU_TEST(strips_that_flash_slowly_by_turns_do_not_make_the_whole_flash),
		GPU_TEST(glow_that_strobes_over_bright_specks_is_held),
		GPU_TEST(no_rhythm_gets_through_at_any_refresh_rate),
		GPU_TEST(what_the_rule_allows_is_never_held),
		GPU_TEST(patterns_that_reverse_or_slide_are_held_and_stay_sharp),
		GPU_TEST(a_dense_crowd_of_moving_specks_is_never_held),
		GPU_TEST(a_strobe_comes_to_rest_on_its_lit_frames_and_they_go_on_moving),
		GPU_TEST(the_cpu_learns_when_it_acts_and_when_it_has_stopped),
		GPU_TEST(turning_it_off_ends_a_hold_at_once),
		GPU_TEST(calm_parts_are_untouched_and_all_is_as_it_was_two_seconds_after),
		GPU_TEST(a_repeat_read_back_without_waiting_is_the_same_frame),
		GPU_TEST(a_broken_frame_is_soon_forgotten),
	};
	return RUN_GPU_TESTS(tests);
}
