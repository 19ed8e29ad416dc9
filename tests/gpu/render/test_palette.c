/* Palettes, from their stops to the texture that shaders read. */
#include "fixture.h"
#include "render/canvas.h"

#define PALETTE_AS_WRITTEN ((struct palette_grade){.saturation = 1})

#define LAST (PALETTE_SIZE - 1)

static struct palette_table *table_of(const uint32_t *stops, size_t count) {
	struct palette_table *table = scratch(sizeof(*table));
	palette_table_init(table, &(struct palette){stops, count});
	return table;
}

static struct texels light_of(
	const struct palette_table *from, struct palette_table *to, double t) {
	struct canvas canvas;
	canvas_init(&canvas, gpu, 1, 1);
	canvas_set_palette(&canvas, from, to, t, PALETTE_AS_WRITTEN);
	struct texels light = download_texture(canvas.palette, PALETTE_SIZE, 1);
	canvas_finish(&canvas);
	return light;
}

static void assert_colour(const float *actual, double a, double b, double c, double tolerance) {
	assert_near(actual[0], a, tolerance);
	assert_near(actual[1], b, tolerance);
	assert_near(actual[2], c, tolerance);
}

/* Four stops fall on whole entries. The values are those of CSS Color 4. */
TEST(primaries_have_their_published_oklab_coordinates) {
	struct palette_table *table = table_of((uint32_t[]){0xff0000, 0x00ff00, 0x0000ff, 0xffffff}, 4);
	assert_colour(table->oklab[0], 0.62796, 0.22486, 0.12585, 1e-4);
	assert_colour(table->oklab[85], 0.86644, -0.23389, 0.17950, 1e-4);
	assert_colour(table->oklab[170], 0.45201, -0.03246, -0.31153, 1e-4);
	assert_colour(table->oklab[LAST], 1, 0, 0, 1e-4);
}

TEST(stops_come_back_as_their_linear_light) {
	struct palette_table *table = table_of((uint32_t[]){0x000000, 0x0a0a0a, 0x80c040, 0xffffff}, 4);
	struct texels light = light_of(table, table, 0);
	assert_colour(light.at[0], 0, 0, 0, 0);
	assert_colour(light.at[85], 0.003035, 0.003035, 0.003035, 1e-5);
	assert_colour(light.at[170], 0.21586, 0.52712, 0.05127, 1e-3);
	assert_colour(light.at[LAST], 1, 1, 1, 1e-3);
}

/* For greys, OKLab's lightness is the cube root of the light. */
TEST(a_ramp_and_a_morph_are_even_in_lightness) {
	struct palette_table *ramp = table_of((uint32_t[]){0x000000, 0xffffff}, 2);
	struct palette_table *white = table_of((uint32_t[]){0xffffff, 0xffffff}, 2);
	for (int quarter = 0; quarter <= 4; quarter++) {
		struct texels light = light_of(ramp, white, quarter / 4.0);
		for (int entry = 0; entry < PALETTE_SIZE; entry++) {
			double grey = pow(mix((double)entry / LAST, 1, quarter / 4.0), 3);
			assert_colour(light.at[entry], grey, grey, grey, 1e-3);
		}
	}
}

/* The straight way between these leaves the sRGB gamut. */
TEST(light_stays_within_the_gamut) {
	struct palette_table *table = table_of((uint32_t[]){0x0000ff, 0x00ff00, 0xff0000, 0xffff00}, 4);
	struct texels light = light_of(table, table, 0);
	for (int i = 0; i < PALETTE_SIZE * 3; i++) {
		assert_between(light.at[i / 3][i % 3], 0, 1);
	}
}

static float (*graded(const uint32_t *stops, size_t count, struct palette_grade grade))[4] {
	float(*light)[4] = scratch(sizeof(float[PALETTE_SIZE][4]));
	struct palette_table *table = table_of(stops, count);
	palette_table_blend(table, table, 0, grade, light);
	return light;
}

static void oklab_of(const float *light, double lab[3]) {
	uint32_t code = 0;
	for (int i = 0; i < 3; i++) {
		double encoded =
			light[i] < 0.0031308 ? 12.92 * light[i] : 1.055 * pow(light[i], 1 / 2.4) - 0.055;
		code = code << 8 | (uint32_t)lround(255 * encoded);
	}
	palette_oklab(code, lab);
}

TEST(a_turn_keeps_lightness_and_moves_hue_by_its_angle) {
	static const uint32_t stops[] = {0x932a16, 0xee8a2c};
	for (int angle = -360; angle <= 360; angle += 40) {
		double written[3];
		double turned[3];
		palette_oklab(stops[1], written);
		oklab_of(
			graded(stops, 2, (struct palette_grade){.hue = angle, .saturation = 1})[LAST], turned);
		assert_near(turned[0], written[0], 0.005);
		double turn = atan2(turned[2], turned[1]) - atan2(written[2], written[1]);
		assert_near(remainder(turn - radians(angle), TAU), 0, 0.03);
	}
}

TEST(greys_take_colour_as_they_turn_but_black_and_white_do_not) {
	static const uint32_t stops[] = {0x000000, 0xffffff};
	for (int angle = 0; angle <= 130; angle += 130) {
		float(*light)[4] = graded(stops, 2, (struct palette_grade){.hue = angle, .saturation = 1});
		double middle[3];
		oklab_of(light[LAST / 2], middle);
		assert_near(hypot(middle[1], middle[2]), angle ? 0.09 : 0, 0.01);
		assert_colour(light[0], 0, 0, 0, 1e-4);
		assert_colour(light[LAST], 1, 1, 1, 1e-4);
	}
}

TEST(radiance_spares_the_background_and_ink_and_saturation_greys) {
	struct palette_grade grade = {.saturation = 1, .radiance = 1};
	assert_colour(graded((uint32_t[]){0x000000, 0xffffff}, 2, grade)[LAST], 2, 2, 2, 1e-3);
	float(*paper)[4] = graded((uint32_t[]){0xffffff, 0x808080}, 2, grade);
	assert_colour(paper[0], 1, 1, 1, 1e-3);
	assert_colour(paper[LAST], 0.21586, 0.21586, 0.21586, 1e-3);
	double grey = pow(0.62796, 3);
	assert_colour(graded((uint32_t[]){0, 0xff0000}, 2, (struct palette_grade){0})[LAST], grey, grey,
		grey, 1e-3);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(primaries_have_their_published_oklab_coordinates),
		GPU_TEST(stops_come_back_as_their_linear_light),
		GPU_TEST(a_ramp_and_a_morph_are_even_in_lightness),
		GPU_TEST(light_stays_within_the_gamut),
		GPU_TEST(a_turn_keeps_lightness_and_moves_hue_by_its_angle),
		GPU_TEST(greys_take_colour_as_they_turn_but_black_and_white_do_not),
		GPU_TEST(radiance_spares_the_background_and_ink_and_saturation_greys),
	};
	return RUN_GPU_TESTS(tests);
}
