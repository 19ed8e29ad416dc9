/*
 * What the renderer makes of a detail, a canvas and a ramp. The reference works out each pixel on
 * the CPU and puts it into a canvas of the compute path, so each path is held to the other.
 */
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "fixture.h"
#include "gpu/render_target.h"
#include "render/health.h"
#include "render/present.h"

#define WIDTH 192
#define HEIGHT 108
#define PIXELS (WIDTH * HEIGHT)
/* The exposed level at the ramp's last entry. */
#define EXPOSED_MAX 8

/* One picture in both forms. */
struct twins {
	struct raster raster;
	struct canvas on_raster, on_compute;
};

static struct twins decks[DECK_COUNT];
static struct pool textures;
static struct presenter presenter;
static struct render_target target;

static int open_screen(void **state) {
	if (fixture_open(state) != 0 || !render_target_init(&target, gpu, WIDTH, HEIGHT)) {
		return -1;
	}
	presenter_init(&presenter, gpu, WIDTH, HEIGHT);
	pool_init(&textures, gpu);
	for (struct twins *deck = decks; deck < decks + DECK_COUNT; deck++) {
		deck->raster = (struct raster){WIDTH, HEIGHT, WIDTH / 4, .soft_height = HEIGHT / 4};
		raster_init(&deck->raster, &textures, GL_R8);
		canvas_init_raster(&deck->on_raster, gpu, WIDTH, HEIGHT);
		canvas_use_raster(&deck->on_raster, &deck->raster);
		canvas_init(&deck->on_compute, gpu, WIDTH, HEIGHT);
	}
	return gpu->failed;
}

/* A ramp runs from one colour to another. The tint and the soft level rise from left to right. */
struct design {
	double first[3], last[3]; /* square roots of light */
	double tint_weight, soft_level;
	int pitch, dot; /* the detail has square dots of this side, this far apart */
	int dot_level; /* of 255 */
};

static const struct design night = {{0.05, 0.1, 0.2}, {0.7, 0.95, 1}, 0.2, 0.1, 12, 5, 200};
static const struct design paper = {{0.93, 0.92, 0.85}, {0.4, 0.05, 0.1}, 0, 0.05, 17, 6, 255};

static void entry_at(const struct design *design, double level, float entry[4]) {
	double t = level * (2 - level);
	for (int i = 0; i < 3; i++) {
		entry[i] = (float)mix(design->first[i], design->last[i], t);
	}
	entry[3] = (float)(design->tint_weight * (1 - t));
}

static void soft_at(const struct design *design, double across, float soft[4]) {
	const float texel[4] = {across, 0.5, 1 - across, design->soft_level * across};
	memcpy(soft, texel, sizeof(texel));
}

static void upload_soft_and_ramp(const struct raster *raster, const struct design *design) {
	struct texels ramp = blank_texels(RAMP_SIZE, RAMP_ROWS);
	for (int i = 0; i < RAMP_SIZE; i++) {
		entry_at(design, i / (RAMP_SIZE - 1.0), ramp.at[i]);
		ramp.at[RAMP_SIZE + i][0] = (float)(EXPOSED_MAX * i / (RAMP_SIZE - 1.0));
	}
	upload_texture(raster->ramp, GL_RGBA16F, ramp);
	struct texels soft = blank_texels(raster->soft_width, raster->soft_height);
	for (int i = 0; i < soft.width * soft.height; i++) {
		soft_at(design, (i % soft.width + 0.5) / soft.width, soft.at[i]);
	}
	upload_texture(raster->soft, GL_RGBA16F, soft);
}

static struct twins *paint(int index, struct design design) {
	struct twins *deck = &decks[index];
	upload_soft_and_ramp(&deck->raster, &design);
	uint8_t *detail = scratch((size_t)PIXELS);
	struct texels reference = blank_texels(WIDTH, HEIGHT);
	for (int i = 0; i < PIXELS; i++) {
		bool in_dot =
			i % WIDTH % design.pitch < design.dot && i / WIDTH % design.pitch < design.dot;
		detail[i] = in_dot ? design.dot_level : 0;
		float soft[4], entry[4];
		soft_at(&design, (i % WIDTH + 0.5) / WIDTH, soft);
		double level = fmin(detail[i] / 255.0 + soft[3], 1);
		entry_at(&design, level, entry);
		for (int c = 0; c < 3; c++) {
			reference.at[i][c] = (float)pow(entry[c] + entry[3] * soft[c], 2);
		}
		reference.at[i][3] = (float)(EXPOSED_MAX * level);
	}
	bind_texture(0, deck->raster.detail);
	glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RED, GL_UNSIGNED_BYTE, detail);
	upload_texture(deck->on_compute.picture, GL_RGBA16F, reference);
	canvas_update_glow(&deck->on_raster);
	canvas_update_glow(&deck->on_compute);
	return deck;
}

/* A bit for each deck that is to be shown by the raster path. */
enum {
	ON_COMPUTE = 0,
	ON_RASTER = 3,
};

/* The composition's decks give only the looks. */
static const uint8_t *show(
	struct composition composition, unsigned paths, const struct screen_view *view) {
	for (int i = 0; i < composition.deck_count; i++) {
		struct mix_input look = composition.decks[i], *input = &composition.decks[i];
		*input = canvas_mix_input(paths >> i & 1 ? &decks[i].on_raster : &decks[i].on_compute);
		input->glow = look.glow;
		input->vignette = look.vignette;
		input->brightness = look.brightness;
	}
	struct screen_view whole = view_of_wall(WIDTH, HEIGHT);
	presenter_advance(&presenter, &composition);
	presenter_show(&presenter, &composition, view ? view : &whole,
		&(struct screen_target){0, target.framebuffer, WIDTH, HEIGHT, 0});
	uint8_t *pixels = scratch(sizeof(uint8_t[PIXELS][4]));
	assert_true(render_target_read(&target, pixels));
	return pixels;
}

/* Both are in code values. Dither alone makes the mean about 0.5. */
static void assert_alike(const uint8_t *a, const uint8_t *b, double mean_max, int worst_max) {
	double sum = 0;
	int worst = 0;
	for (int i = 0; i < 4 * PIXELS; i++) {
		sum += abs(a[i] - b[i]);
		worst = abs(a[i] - b[i]) > worst ? abs(a[i] - b[i]) : worst;
	}
	assert_between(sum / (3 * PIXELS), 0, mean_max);
	assert_between(worst, 0, worst_max);
}

static void assert_paths_agree(struct composition composition, const struct screen_view *view,
	double mean_max, int worst_max) {
	assert_alike(show(composition, ON_RASTER, view), show(composition, ON_COMPUTE, view), mean_max,
		worst_max);
}

static const struct mix_input usual = {.glow = 0.1, .vignette = 0.2, .brightness = 1};

TEST(a_deck_alone_looks_the_same_on_both_paths) {
	const struct design *designs[] = {&night, &paper};
	for (size_t i = 0; i < COUNT_OF(designs); i++) {
		paint(0, *designs[i]);
		struct composition one = {.decks = {{.brightness = 1}}, .deck_count = 1};
		assert_paths_agree(one, NULL, 0.9, 3);
		one.decks[0] = usual;
		one.dim = 0.4;
		assert_paths_agree(one, NULL, 1, 6);
	}
}

/*
 * The raster path rolls highlights off by a typical glow, and corrects that for the backdrop. So it
 * gives less glow to ink on paper that a brightness of 2 has rolled off.
 */
TEST(strong_looks_are_much_as_on_the_compute_path) {
	static const struct {
		struct mix_input look;
		double mean_max;
		int worst_max;
	} cases[] = {
		{{.glow = 2, .brightness = 1}, 1.5, 10},
		{{.vignette = 0.8, .brightness = 1}, 1.5, 10},
		{{.brightness = 2}, 1.5, 10},
		{{.glow = 0.1, .brightness = 2}, 4, 48},
	};
	const struct design *designs[] = {&night, &paper};
	for (size_t i = 0; i < COUNT_OF(designs); i++) {
		paint(0, *designs[i]);
		for (size_t j = 0; j < COUNT_OF(cases); j++) {
			struct composition one = {.decks = {cases[j].look}, .deck_count = 1};
			assert_paths_agree(one, NULL, cases[j].mean_max, cases[j].worst_max);
		}
	}
}

TEST(a_crossfade_is_the_same_with_either_deck_on_either_path) {
	paint(0, night);
	paint(1, paper);
	struct composition two = {.decks = {usual, usual}, .deck_count = 2};
	for (int quarter = 0; quarter <= 4; quarter++) {
		two.progress = quarter / 4.0;
		const uint8_t *reference = show(two, ON_COMPUTE, NULL);
		for (unsigned paths = 1; paths <= ON_RASTER; paths++) {
			assert_alike(show(two, paths, NULL), reference, 1.2, 6);
		}
	}
}

static const uint8_t *pixel_at(const uint8_t *pixels, int x, int y) {
	return &pixels[4 * (size_t)((HEIGHT - 1 - y) * WIDTH + x)];
}

TEST(a_dissolve_is_led_by_dense_parts_and_keeps_the_light) {
	paint(0, (struct design){{0.7, 0, 0}, {0.7, 0, 0}, .pitch = 96, .dot = 24, .dot_level = 250});
	paint(1, (struct design){{0, 0.7, 0}, {0, 0.7, 0}, .pitch = 64, .dot = 24, .dot_level = 90});
	struct composition two = {
		.decks = {{.brightness = 1}, {.brightness = 1}}, .deck_count = 2, .dissolve = true};
	for (int end = 0; end <= 1; end++) {
		two.progress = end;
		assert_paths_agree(two, NULL, 0.5, 3);
	}
	two.progress = 0.5;
	const uint8_t *halfway = show(two, ON_RASTER, NULL);
	assert_exactly(pixel_at(halfway, 100, 10)[1], 0);
	assert_exactly(pixel_at(halfway, 70, 10)[0], 0);
	for (size_t i = 0; i < (size_t)PIXELS; i++) {
		double light = pow(halfway[4 * i] / 255.0, 2.2) + pow(halfway[4 * i + 1] / 255.0, 2.2);
		assert_near(light, 0.49, 0.03);
	}
}

TEST(keystone_masks_blends_and_levels_are_the_same_on_both_paths) {
	paint(0, night);
	struct screen_view views[4];
	for (size_t i = 0; i < COUNT_OF(views); i++) {
		views[i] = view_of_wall(WIDTH, HEIGHT);
	}
	views[0].rotate = 180;
	views[1].projection.hidden[SIDE_LEFT] = 0.1;
	views[1].projection.feather[SIDE_TOP] = 0.2;
	views[1].blend[SIDE_RIGHT] = 0.25;
	views[2].projection.gamma = 2.6;
	views[2].projection.brightness = 0.7;
	views[2].projection.black_level = 0.05;
	views[3].projection.keystone.corners[0][0] = 0.15;
	views[3].projection.keystone.corners[2][1] = 0.9;
	struct composition one = {.decks = {usual}, .deck_count = 1};
	for (int i = 0; i < 3; i++) {
		assert_paths_agree(one, &views[i], 1, 6);
	}
	/* A keystone resamples levels on one path and light on the other, so edges differ. */
	assert_paths_agree(one, &views[3], 3, 45);
}

TEST(black_stays_black_and_dither_hides_the_steps_between_codes) {
	struct screen_view dimmed = view_of_wall(WIDTH, HEIGHT);
	dimmed.projection.gamma = 2.6;
	const uint8_t *black = scratch(sizeof(uint8_t[PIXELS][4]));
	paint(0, paper);
	struct composition one = {.decks = {usual}, .deck_count = 1, .dim = 1};
	const uint8_t *pictures[] = {show(one, ON_RASTER, NULL), show(one, ON_RASTER, &dimmed)};
	for (size_t i = 0; i < 2 * (size_t)PIXELS; i++) {
		assert_memory_equal(&pictures[i % 2][4 * (i / 2)], black, 3);
	}
	one = (struct composition){.decks = {{.brightness = 1}}, .deck_count = 1};
	double before = 0;
	for (int step = 0; step < 6; step++) {
		double root = 0.1 + 0.001 * step;
		paint(0, (struct design){{root}, {root}, .pitch = 1});
		const uint8_t *pixels = show(one, ON_RASTER, NULL);
		double mean = 0;
		for (size_t i = 0; i < (size_t)PIXELS; i++) {
			mean += pixels[4 * i] / (double)PIXELS;
		}
		if (step > 0) {
			assert_between(mean - before, 0.2, 0.45);
		}
		before = mean;
	}
}

TEST(the_meter_reads_the_same_on_both_paths) {
	struct twins *deck = paint(0, night);
	const float values[PARAM_MAX] = {0};
	GLuint block = pool_block(&pool, sizeof(values));
	buffer_write(block, values, sizeof(values));
	bind_block(BLOCK_PARAMS, block);
	canvas_meter(&deck->on_raster, 1);
	canvas_meter(&deck->on_compute, 1);
	const float *found = download(deck->on_raster.exposure, sizeof(float[2]));
	const float *expected = download(deck->on_compute.exposure, sizeof(float[2]));
	assert_between(expected[1], 1, 3);
	assert_near(found[1], expected[1], 0.02);
}

static enum health health_of(struct health_monitor *monitor, const struct canvas *canvas) {
	health_read(monitor, canvas, 1);
	glFinish();
	health_poll(monitor);
	return monitor->latest;
}

TEST(the_health_check_sees_the_detail_and_a_broken_level) {
	struct design design = night;
	design.soft_level = 0;
	struct twins *deck = paint(0, design);
	struct health_monitor monitor;
	health_init(&monitor, gpu, &deck->on_raster);
	health_of(&monitor, &deck->on_raster);
	assert_int_equal(health_of(&monitor, &deck->on_raster), HEALTH_FROZEN);
	design.pitch++;
	assert_int_equal(health_of(&monitor, &paint(0, design)->on_raster), HEALTH_GOOD);
	design.dot = 0;
	assert_int_equal(health_of(&monitor, &paint(0, design)->on_raster), HEALTH_BLACK);
	design.soft_level = NAN;
	assert_int_equal(health_of(&monitor, &paint(0, design)->on_raster), HEALTH_BROKEN);
	health_finish(&monitor);
}

/* The strobe is in the detail alone, which the limiter only samples. */
TEST(the_limiter_holds_a_strobe_on_a_plain_screen) {
	struct design design = {{0}, {0.9, 0.9, 0.9}, .pitch = 4, .dot = 3};
	struct composition one = {.decks = {{.brightness = 1}},
		.deck_count = 1,
		.elapsed = NS_PER_SECOND / 20,
		.limit_flashes = true};
	int changes = 0;
	bool was_lit = false;
	for (int frame = 0; frame < 40; frame++) {
		design.dot_level = frame % 2 * 255;
		paint(0, design);
		const uint8_t *pixels = show(one, ON_RASTER, NULL);
		double mean = 0;
		for (size_t i = 0; i < (size_t)PIXELS; i++) {
			mean += pixels[4 * i] / (double)PIXELS;
		}
		/* A held frame is as sharp as any other: between its dots it is black. */
		assert_in_range(pixel_at(pixels, 43, 43)[0], 0, 1);
		changes += (mean > 60) != was_lit;
		was_lit = mean > 60;
	}
	assert_between(changes, 5, 8);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(a_deck_alone_looks_the_same_on_both_paths),
		GPU_TEST(strong_looks_are_much_as_on_the_compute_path),
		GPU_TEST(a_crossfade_is_the_same_with_either_deck_on_either_path),
		GPU_TEST(a_dissolve_is_led_by_dense_parts_and_keeps_the_light),
		GPU_TEST(keystone_masks_blends_and_levels_are_the_same_on_both_paths),
		GPU_TEST(black_stays_black_and_dither_hides_the_steps_between_codes),
		GPU_TEST(the_meter_reads_the_same_on_both_paths),
		GPU_TEST(the_health_check_sees_the_detail_and_a_broken_level),
		GPU_TEST(the_limiter_holds_a_strobe_on_a_plain_screen),
	};
	return cmocka_run_group_tests(tests, open_screen, fixture_close);
}
