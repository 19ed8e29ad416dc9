/* The last pass, from canvases with known contents to 8-bit codes. */
#include <stdlib.h>
#include <string.h>

#include "fixture.h"
#include "gpu/render_target.h"
#include "render/present.h"

#define SIDE 64
#define PIXELS (SIDE * SIDE)

static struct canvas canvases[2];
static struct presenter presenter;
static struct render_target target;

static int open_screen(void **state) {
	if (fixture_open(state) != 0 || !render_target_init(&target, gpu, SIDE, SIDE)) {
		return -1;
	}
	presenter_init(&presenter, gpu, SIDE, SIDE);
	canvas_init(&canvases[0], gpu, SIDE, SIDE);
	canvas_init(&canvases[1], gpu, SIDE, SIDE);
	return gpu->failed;
}

/* `left` and `right` are light and level, for each half of the picture. */
static struct mix_input paint(int deck, const float left[4], const float right[4]) {
	struct texels texels = blank_texels(SIDE, SIDE);
	for (int i = 0; i < PIXELS; i++) {
		memcpy(texels.at[i], i % SIDE < SIDE / 2 ? left : right, sizeof(float[4]));
	}
	upload_texture(canvases[deck].picture, GL_RGBA16F, texels);
	canvas_update_glow(&canvases[deck]);
	return canvas_mix_input(&canvases[deck]);
}

static struct mix_input flat(int deck, double red, double green, double blue) {
	const float texel[4] = {red, green, blue, 1};
	return paint(deck, texel, texel);
}

static const uint8_t *present(struct composition composition) {
	uint8_t *pixels = scratch(sizeof(uint8_t[PIXELS][4]));
	presenter_draw(&presenter, &composition, target.framebuffer);
	render_target_read(&target, pixels);
	return pixels;
}

static const uint8_t *alone(struct mix_input deck) {
	return present((struct composition){.decks = {deck}, .deck_count = 1});
}

static const uint8_t *fade(
	struct mix_input from, struct mix_input to, double progress, bool dissolve) {
	return present((struct composition){
		.decks = {from, to}, .deck_count = 2, .progress = progress, .dissolve = dissolve});
}

static double decode(double code) {
	return code <= 0.04045 * 255 ? code / 255 / 12.92 : pow((code / 255 + 0.055) / 1.055, 2.4);
}

static double mean_code_in(const uint8_t *pixels, int channel, int first_column, int columns) {
	double sum = 0;
	for (int i = 0; i < SIDE * columns; i++) {
		int pixel = i / columns * SIDE + first_column + i % columns;
		sum += pixels[4 * pixel + channel];
	}
	return sum / SIDE / columns;
}

static double mean_code(const uint8_t *pixels, int channel) {
	return mean_code_in(pixels, channel, 0, SIDE);
}

TEST(a_crossfade_mixes_light_and_so_never_dips) {
	struct mix_input red = flat(0, 0.5, 0, 0.25);
	struct mix_input green = flat(1, 0, 0.5, 0.25);
	for (int tenth = 0; tenth <= 10; tenth++) {
		const uint8_t *pixels = fade(red, green, tenth / 10.0, false);
		assert_near(decode(mean_code(pixels, 0)), 0.5 - 0.05 * tenth, 0.001);
		assert_near(decode(mean_code(pixels, 1)), 0.05 * tenth, 0.001);
		assert_near(decode(mean_code(pixels, 2)), 0.25, 0.001);
	}
}

TEST(highlights_roll_off_without_clipping_or_turning_back) {
	double before[3] = {0};
	for (int i = 0; i < 48; i++) {
		double light = 0.25 * exp2(i / 4.0);
		const uint8_t *pixels = alone(flat(0, light, light / 2, light / 8));
		for (int channel = 0; channel < 3; channel++) {
			double code = mean_code(pixels, channel);
			assert_between(code, before[channel] + (light <= 2 ? 0.3 : -0.05), 255);
			before[channel] = code;
		}
		assert_true(before[0] >= before[1] && before[1] >= before[2]);
		if (light <= 1) {
			assert_near(decode(before[1]) / decode(before[0]), 0.5, 0.02);
		}
	}
	assert_between(before[2], 250, 255);
}

/* Without dither, the mean would be off by up to half a code. */
TEST(dither_is_unbiased_between_codes) {
	static const double codes[] = {1, 1.25, 1.5, 2.75, 10.4, 64.5, 127.7, 200.3};
	for (size_t i = 0; i < COUNT_OF(codes); i++) {
		const uint8_t *pixels = alone(flat(0, decode(codes[i]), 0, 0));
		assert_near(mean_code(pixels, 0), codes[i], 0.12);
		for (int pixel = 0; pixel < PIXELS; pixel++) {
			assert_near(pixels[4 * (size_t)pixel], codes[i], 1.65);
		}
	}
}

TEST(black_stays_black) {
	struct mix_input dimmed = flat(0, 3, 3, 3);
	struct mix_input black = flat(1, 0, 0, 0);
	dimmed.brightness = 0;
	black.glow = 1;
	const uint8_t *pictures[] = {alone(black), alone(dimmed), fade(dimmed, black, 0.5, true)};
	for (int i = 0; i < 3 * 3; i++) {
		assert_exactly(mean_code(pictures[i / 3], i % 3), 0);
	}
}

/* One and two decks are different programs, whose last bits may round a rare pixel differently. */
static void assert_same_picture(const uint8_t *a, const uint8_t *b) {
	int difference = 0;
	for (int i = 0; i < 4 * PIXELS; i++) {
		difference += abs(a[i] - b[i]);
	}
	assert_in_range(difference, 0, 4);
}

TEST(a_dissolve_is_led_by_dense_parts_and_ends_exactly) {
	struct mix_input from = paint(0, (float[]){0.5F, 0, 0, 0}, (float[]){0.5F, 0, 0, 1000});
	struct mix_input to = paint(1, (float[]){0, 0.5F, 0, 1000}, (float[]){0, 0.5F, 0, 0});
	from.glow = to.vignette = 0.3;
	assert_same_picture(fade(from, to, 0, true), alone(from));
	assert_same_picture(fade(from, to, 1, true), alone(to));
	const uint8_t *halfway = fade(from, to, 0.5, true);
	assert_exactly(mean_code_in(halfway, 0, 0, SIDE / 4), 0);
	assert_exactly(mean_code_in(halfway, 1, SIDE * 3 / 4, SIDE / 4), 0);
}

TEST(glow_spreads_light_and_adds_none) {
	struct mix_input deck = paint(0, (float[]){0.5F, 0, 0, 1}, (float[]){0, 0, 0, 0});
	deck.glow = 1;
	const uint8_t *pixels = alone(deck);
	double light = 0;
	for (int column = 0; column < SIDE; column++) {
		light += decode(mean_code_in(pixels, 0, column, 1)) / SIDE;
	}
	assert_near(light, 0.25, 0.002);
	assert_between(mean_code_in(pixels, 0, SIDE / 2 + 2, 1), 20, 150);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(a_crossfade_mixes_light_and_so_never_dips),
		GPU_TEST(highlights_roll_off_without_clipping_or_turning_back),
		GPU_TEST(dither_is_unbiased_between_codes),
		GPU_TEST(black_stays_black),
		GPU_TEST(a_dissolve_is_led_by_dense_parts_and_ends_exactly),
		GPU_TEST(glow_spreads_light_and_adds_none),
	};
	return cmocka_run_group_tests(tests, open_screen, fixture_close);
}
