/* Checks each screen's view against a reference that works back from each pixel to the wall. */
#include <string.h>

#include "fixture.h"
#include "gpu/render_target.h"
#include "render/pattern.h"
#include "render/present.h"

#define WIDTH 96
#define HEIGHT 60
#define CANVAS_SIDE 128
#define VIGNETTE 0.4
/* Dither, rounding, and the canvas's 16 bits. */
#define CODES 1.75

static struct canvas canvas;
static struct presenter presenter;
static struct render_target target;
static struct composition composition;

/* Red passes the knee. No two places have the same colour. */
static double painted(const double at[2], int channel) {
	double x = clamp(at[0], 0.5 / CANVAS_SIDE, 1 - 0.5 / CANVAS_SIDE);
	double y = clamp(at[1], 0.5 / CANVAS_SIDE, 1 - 0.5 / CANVAS_SIDE);
	return channel == 0 ? 0.1 + 2 * x : channel == 1 ? 0.05 + 0.7 * y : 0.3;
}

static double finished(const double at[2], int channel) {
	double corner = 2 * (pow(at[0] - 0.5, 2) + pow(at[1] - 0.5, 2));
	double gain = 1 - VIGNETTE * corner * corner;
	double peak = gain * fmax(fmax(painted(at, 0), painted(at, 1)), painted(at, 2));
	double over = fmax(peak - HIGHLIGHT_KNEE, 0), beyond = pow(fmax(peak - 1, 0), 2);
	double limited = peak - over + over * (1 - HIGHLIGHT_KNEE) / (over + 1 - HIGHLIGHT_KNEE);
	return mix(gain * painted(at, channel) * limited / peak, limited, beyond / (beyond + 4));
}

static int open_screen(void **state) {
	if (fixture_open(state) != 0 || !render_target_init(&target, gpu, WIDTH, HEIGHT)) {
		return -1;
	}
	presenter_init(&presenter, gpu, CANVAS_SIDE, CANVAS_SIDE);
	canvas_init(&canvas, gpu, CANVAS_SIDE, CANVAS_SIDE);
	struct texels texels = blank_texels(CANVAS_SIDE, CANVAS_SIDE);
	for (int i = 0; i < CANVAS_SIDE * CANVAS_SIDE; i++) {
		int x = i % CANVAS_SIDE, y = i / CANVAS_SIDE;
		const double at[2] = {(x + 0.5) / CANVAS_SIDE, (y + 0.5) / CANVAS_SIDE};
		for (int channel = 0; channel < 3; channel++) {
			texels.at[i][channel] = (float)painted(at, channel);
		}
	}
	upload_texture(canvas.picture, GL_RGBA16F, texels);
	canvas_update_glow(&canvas);
	struct mix_input deck = canvas_mix_input(&canvas);
	deck.vignette = VIGNETTE;
	composition = (struct composition){.decks = {deck, deck}, .deck_count = 1, .progress = 0.3};
	return gpu->failed;
}

/* By Gaussian elimination, which shares nothing with display/projection.c. */
static void unwarp(const struct keystone *keystone, const double on_screen[2], double at[2]) {
	/* Eight equations for the map back: u = (ax + by + c) / (gx + hy + 1), and so for v. */
	double rows[8][9] = {0};
	for (int i = 0; i < 8; i++) {
		int axis = i % 2, first = 3 * axis;
		const double *corner = keystone->corners[i / 2];
		double home = projection_plain.keystone.corners[i / 2][axis];
		memcpy(&rows[i][first], (double[]){corner[0], corner[1], 1}, sizeof(double[3]));
		memcpy(
			&rows[i][6], (double[]){-home * corner[0], -home * corner[1], home}, sizeof(double[3]));
	}
	for (int column = 0; column < 8; column++) {
		for (int row = column + 1; row < 8; row++) {
			bool larger = fabs(rows[row][column]) > fabs(rows[column][column]);
			for (int i = 0; i < 9 && larger; i++) {
				double kept = rows[row][i];
				rows[row][i] = rows[column][i];
				rows[column][i] = kept;
			}
		}
		for (int row = 0; row < 8; row++) {
			double factor = row == column ? 0 : rows[row][column] / rows[column][column];
			for (int i = 0; i < 9; i++) {
				rows[row][i] -= factor * rows[column][i];
			}
		}
	}
	double m[8], x = on_screen[0], y = on_screen[1];
	for (int i = 0; i < 8; i++) {
		m[i] = rows[i][8] / rows[i][i];
	}
	at[0] = (m[0] * x + m[1] * y + m[2]) / (m[6] * x + m[7] * y + 1);
	at[1] = (m[3] * x + m[4] * y + m[5]) / (m[6] * x + m[7] * y + 1);
}

/* `x` and `y` are shares of the panel, from its own top left. */
static void find_in_picture(const struct screen_view *view, double x, double y, double at[2]) {
	const double turned[4][2] = {{x, y}, {y, 1 - x}, {1 - x, 1 - y}, {1 - y, x}};
	const double *upright = turned[view->rotate / 90];
	unwarp(&view->projection.keystone,
		(double[]){view->projection.mirror ? 1 - upright[0] : upright[0], upright[1]}, at);
}

static double decode(double signal, double gamma) {
	return gamma > 0        ? pow(signal, gamma)
		: signal <= 0.04045 ? signal / 12.92
							: pow((signal + 0.055) / 1.055, 2.4);
}

static double encode(double light, double gamma) {
	return gamma > 0         ? pow(light, 1 / gamma)
		: light <= 0.0031308 ? 12.92 * light
							 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static double ramp(double inside, double width) {
	return width > 0 ? ease(inside / width) : inside >= 0;
}

/* The tests' mask hides more and more from left to right, over three texels. */
static double shown_by_image(const struct projection *projection, double x) {
	double hidden = projection->mask.pixels ? clamp(3 * x - 0.5, 0, 2) * 100 / 255 : 0;
	return pow(1 - hidden, projection->gamma > 0 ? projection->gamma : 2.4);
}

static double reference_light(const struct screen_view *view, double x, double y, int channel) {
	const struct projection *projection = &view->projection;
	double at[2], on_wall[2], blend = 1;
	find_in_picture(view, x, y, at);
	double shown = shown_by_image(projection, at[0]);
	for (int side = 0; side < SIDE_COUNT; side++) {
		double inside = side < 2 ? at[side] : 1 - at[side - 2];
		shown *= ramp(inside - projection->hidden[side], projection->feather[side]);
		blend *= ramp(inside, view->blend[side]);
		on_wall[side % 2] = mix(view->region[side % 2], view->region[side % 2 + 2], at[side % 2]);
	}
	double black = decode(projection->black_level, projection->gamma);
	double light = finished(on_wall, channel) * projection->brightness * (1 - black);
	return shown * (light * blend + (blend < 1 ? 0 : black));
}

/* Rows from the top, in a viewport of this size. What lay there before must not show. */
static const uint8_t *present(const struct screen_view *view, int width, int height) {
	assert_true(presenter_load_masks(&presenter, &(struct layout){.views = {*view}, .count = 1}));
	glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
	glClearBufferfv(GL_COLOR, 0, (const float[]){1, 0, 1, 1});
	presenter_advance(&presenter, &composition);
	presenter_show(&presenter, &composition, view,
		&(struct screen_target){0, target.framebuffer, width, height, 0});
	uint8_t *pixels = scratch(sizeof(uint8_t[HEIGHT][WIDTH][4]));
	uint8_t *upright = scratch(sizeof(uint8_t[HEIGHT][WIDTH][4]));
	assert_true(render_target_read(&target, pixels));
	for (size_t y = 0; y < (size_t)height; y++) {
		memcpy(upright + y * width * 4, pixels + (height - 1 - y) * WIDTH * 4, (size_t)width * 4);
	}
	return upright;
}

/* The share of a pixel that is within the picture's hard edges. */
static double coverage(const struct screen_view *view, int x, int y, int width, int height) {
	const int fine = 6;
	double covered = 0;
	for (int i = 0; i < fine * fine; i++) {
		int row = i / fine;
		double at[2];
		find_in_picture(
			view, (x + (i % fine + 0.5) / fine) / width, (y + (row + 0.5) / fine) / height, at);
		bool within = true;
		for (int side = 0; side < SIDE_COUNT; side++) {
			double inside = side < 2 ? at[side] : 1 - at[side - 2];
			within &= inside >= view->projection.hidden[side] || view->projection.feather[side] > 0;
		}
		covered += within;
	}
	return covered / (fine * fine);
}

/* Whether an edge passes through or near the pixel, where smoothing and the reference differ. */
static bool is_near_edge(const struct screen_view *view, int x, int y, int width, int height) {
	bool slants = !keystone_equal(&view->projection.keystone, &projection_plain.keystone);
	double reach = slants ? 1 : 0.499;
	int dark = 0;
	for (int i = 0; i < 9; i++) {
		int across = i % 3 - 1, down = i / 3 - 1;
		dark += reference_light(view, (x + 0.5 + reach * across) / width,
					(y + 0.5 + reach * down) / height, 2) == 0;
	}
	return dark % 9 != 0;
}

/* Returns how many pixels are partly covered. */
static int assert_matches(const struct screen_view *view, int width, int height) {
	const uint8_t *pixel = present(view, width, height);
	double gamma = view->projection.gamma;
	/* A mask may be filtered in 8 bits. */
	double codes = CODES + (view->projection.mask.pixels != NULL);
	int partial = 0;
	for (int i = 0; i < width * height; i++, pixel += 4) {
		int x = i % width, y = i / width;
		bool near_edge = is_near_edge(view, x, y, width, height);
		partial += near_edge;
		for (int channel = 0; channel < 3 && !near_edge; channel++) {
			double light = reference_light(view, (x + 0.5) / width, (y + 0.5) / height, channel);
			assert_near(pixel[channel], 255 * encode(light, gamma), light > 0 ? codes : 0);
		}
		assert_int_equal(pixel[3], 255);
	}
	assert_true(partial < width * height / 6);
	return partial;
}

static struct screen_view plain(void) {
	struct screen_view view = view_of_wall(WIDTH, HEIGHT);
	view.screen = 0;
	return view;
}

static const struct keystone askew = {{{0.2, 0.13}, {0.85, 0.03}, {1.1, 0.9}, {0.02, 0.78}}};

TEST(every_turn_and_mirror_keeps_the_corners_where_the_audience_sees_them) {
	for (int i = 0; i < 8; i++) {
		struct screen_view view = plain();
		view.rotate = 90 * (i / 2);
		view.projection.mirror = i % 2;
		assert_int_equal(assert_matches(&view, WIDTH / 2, HEIGHT / 2), 0);
		view.projection.keystone = askew;
		view.projection.hidden[SIDE_TOP] = 0.1;
		assert_true(assert_matches(&view, WIDTH, HEIGHT) > 0);
	}
}

TEST(masks_blends_and_levels_match_with_one_deck_or_two_at_any_size) {
	static const uint8_t wedge[] = {0, 100, 200, 0, 100, 200};
	for (int i = 0; i < 8; i++) {
		struct screen_view view = plain();
		memcpy(view.region, (double[]){0.3, 0.1, 0.9, 0.7}, sizeof(view.region));
		view.projection.keystone = i == 7 ? askew : projection_plain.keystone;
		view.blend[SIDE_RIGHT] = i > 3 ? 0.26 : 0;
		view.projection.hidden[SIDE_LEFT] = view.projection.hidden[SIDE_BOTTOM] = i > 1 ? 0.11 : 0;
		view.projection.feather[SIDE_LEFT] = i > 1 ? 0.3 : 0;
		view.projection.mask = (struct image){i % 3 == 1 ? wedge : NULL, 3, 2};
		view.projection.gamma = i % 2 ? 2.6 : 0;
		view.projection.brightness = 0.6;
		view.projection.black_level = 0.1;
		composition.deck_count = 1 + i / 2 % 2;
		assert_matches(&view, WIDTH - 5 * i, HEIGHT - i);
	}
	composition.deck_count = 1;
}

TEST(a_slanting_edge_gives_each_pixel_the_light_that_covers_it) {
	struct screen_view view = plain();
	view.projection.keystone = askew;
	const uint8_t *pixels = present(&view, WIDTH, HEIGHT);
	int partial = 0;
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int x = i % WIDTH, y = i / WIDTH;
		if (is_near_edge(&view, x, y, WIDTH, HEIGHT)) {
			double at[2], covered = coverage(&view, x, y, WIDTH, HEIGHT);
			find_in_picture(&view, (x + 0.5) / WIDTH, (y + 0.5) / HEIGHT, at);
			assert_near(decode(pixels[4 * i + 2] / 255.0, 0) / finished(at, 2), covered, 0.2);
			partial += covered > 0.3 && covered < 0.7;
		}
	}
	assert_true(partial > 40);
}

TEST(overlapping_screens_add_up_to_the_wall_in_light_and_in_black) {
	const double own_black = 0.004, gamma = 2.2;
	struct projection projection = projection_plain;
	projection.gamma = gamma;
	/* Three more projectors' black, as in the middle of four. */
	projection.black_level = encode(3 * own_black, gamma);
	struct screen_config screens[4];
	for (int i = 0; i < 4; i++) {
		screens[i] = (struct screen_config){
			.width = WIDTH, .height = HEIGHT, .projection = &projection, .overlap = {0.25, 0.2}};
	}
	struct display_config display = {
		.screens = screens, .screen_count = 4, .arrangement = ARRANGE_GRID, .columns = 2};
	struct layout layout = layout_compute(&display, (struct screen_size[SCREENS_MAX]){0});
	for (int dark = 0; dark < 2; dark++) {
		composition.dim = dark;
		double *wall = scratch(sizeof(double) * (size_t)layout.width * (size_t)layout.height);
		for (int screen = 0; screen < 4; screen++) {
			const uint8_t *pixels = present(&layout.views[screen], WIDTH, HEIGHT);
			int left = screen % 2 * WIDTH * 3 / 4, top = screen / 2 * HEIGHT * 4 / 5;
			for (int i = 0; i < WIDTH * HEIGHT; i++) {
				wall[(top + i / WIDTH) * layout.width + left + i % WIDTH] +=
					own_black + decode(pixels[4 * i + 1] / 255.0, gamma);
			}
		}
		for (int i = 0; i < layout.width * layout.height; i++) {
			int x = i % layout.width, y = i / layout.width;
			double light =
				finished((double[]){(x + 0.5) / layout.width, (y + 0.5) / layout.height}, 1);
			double expected = 4 * own_black + (dark ? 0 : light * (1 - 3 * own_black));
			assert_near(wall[i], expected, 0.035 * sqrt(expected) - 0.002);
		}
	}
	composition.dim = 0;
}

static bool is_marked(const struct screen_view *view, struct pattern pattern, int x, int y) {
	pattern_draw(&presenter.textures, &pattern, (double)WIDTH / HEIGHT, view,
		&(struct screen_target){0, target.framebuffer, WIDTH, HEIGHT, 0});
	uint8_t *pixels = scratch(sizeof(uint8_t[HEIGHT][WIDTH][4]));
	assert_true(render_target_read(&target, pixels));
	int at = 4 * ((HEIGHT - 1 - y) * WIDTH + x);
	return pixels[at] > 230 && pixels[at + 2] < 120;
}

TEST(the_grid_marks_the_chosen_corner_even_under_a_mask) {
	struct screen_view view = plain();
	view.projection.hidden[SIDE_RIGHT] = 0.3;
	view.projection.keystone.corners[CORNER_TOP_RIGHT][0] = 0.95;
	const int x = WIDTH * 95 / 100 - 3, y = 2;
	assert_true(is_marked(&view, (struct pattern){PATTERN_GRID, 0, CORNER_TOP_RIGHT}, x, y));
	assert_false(is_marked(&view, (struct pattern){PATTERN_GRID, 0, CORNER_TOP_LEFT}, x, y));
	assert_false(is_marked(&view, (struct pattern){PATTERN_GRID, 1, CORNER_TOP_RIGHT}, x, y));
	assert_false(is_marked(&view, (struct pattern){PATTERN_GREY, 0, CORNER_TOP_RIGHT}, x, y));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(every_turn_and_mirror_keeps_the_corners_where_the_audience_sees_them),
		GPU_TEST(masks_blends_and_levels_match_with_one_deck_or_two_at_any_size),
		GPU_TEST(a_slanting_edge_gives_each_pixel_the_light_that_covers_it),
		GPU_TEST(overlapping_screens_add_up_to_the_wall_in_light_and_in_black),
		GPU_TEST(the_grid_marks_the_chosen_corner_even_under_a_mask),
	};
	return cmocka_run_group_tests(tests, open_screen, fixture_close);
}
