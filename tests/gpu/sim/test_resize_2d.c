/*
 * Tests that a visitor sees no change when slime, boids or tag changes its count or its size. Each
 * test runs a preset twice from one seed, changes one of the runs, and compares their pictures.
 */
#include "fixture.h"
#include "render/canvas.h"

#define WIDTH 192
#define HEIGHT 108
#define WARMUP_STEPS 150
/* Pictures are compared in square patches, so that their grain and their sizes do not count. */
#define PATCH_COLUMNS 16
#define PATCH_ROWS 9

static const struct scenario slime = {"slime",
	"agents=24000 species=2 liking=-0.5 sensor_distance=90 speed=200 turn_rate=600 "
	"persistence=0.1",
	.width = WIDTH, .height = HEIGHT};
static const struct scenario boids = {"boids",
	"agents=1500 population=1500 species=3 liking=0 radius=80 cohesion=4 speed=120 size=30 "
	"colour_by=species tint=1 predators=2 goals=2 trails=0.5 trail_strength=1",
	.width = WIDTH, .height = HEIGHT};
static const struct scenario tag = {"tag",
	"agents=12000 taggers=8 speed=150 rest=20 renewal=0.5 tagger_inertia=12 trails=0.5 "
	"trail_strength=2",
	.width = WIDTH, .height = HEIGHT};

struct run {
	struct sim *sim;
	struct canvas canvas;
};

/* The mean red, green and blue of each patch, and its mean level before the palette is applied. */
struct picture {
	double patches[PATCH_ROWS * PATCH_COLUMNS][4];
};

/* The palette runs from black through red and green to blue, so that a change of hue shows. */
static void open_canvas(struct run *run) {
	canvas_init(&run->canvas, gpu, run->sim->width, run->sim->height);
	struct texels palette = blank_texels(PALETTE_SIZE, 1);
	for (int i = 0; i < PALETTE_SIZE; i++) {
		for (int channel = 0; channel < 3; channel++) {
			double from_peak = 3.0 * i / (PALETTE_SIZE - 1) - (channel + 1);
			palette.at[i][channel] = (float)fmax(1 - fabs(from_peak), 0);
		}
	}
	upload_texture(run->canvas.palette, GL_RGBA16F, palette);
}

static void draw(struct run *run, double elapsed) {
	canvas_begin(&run->canvas, (struct canvas_frame){.blend = 1, .elapsed = (float)elapsed});
	sim_draw(run->sim);
}

static void play(struct run *run, int steps) {
	for (int i = 0; i < steps; i++) {
		sim_step(run->sim);
		draw(run, SIM_DT);
	}
}

static struct run start_run(struct scenario scenario) {
	struct run run = {.sim = start(scenario)};
	open_canvas(&run);
	advance(run.sim, WARMUP_STEPS - SIM_RATE);
	play(&run, SIM_RATE);
	return run;
}

/* Draws again, with no time passing, and reads the picture. */
static struct picture picture_of(struct run *run) {
	draw(run, 0);
	struct texels texels =
		download_texture(run->canvas.picture, run->canvas.width, run->canvas.height);
	struct picture picture = {0};
	size_t patch_count = COUNT_OF(picture.patches);
	double weight = (double)patch_count / (texels.width * texels.height);
	for (int y = 0; y < texels.height; y++) {
		for (int x = 0; x < texels.width; x++) {
			int row = y * PATCH_ROWS / texels.height;
			double *patch = picture.patches[row * PATCH_COLUMNS + x * PATCH_COLUMNS / texels.width];
			for (int channel = 0; channel < 4; channel++) {
				patch[channel] += weight * texels.at[y * texels.width + x][channel];
			}
		}
	}
	return picture;
}

static double total(const struct picture *picture, int channel) {
	double sum = 0;
	for (size_t i = 0; i < COUNT_OF(picture->patches); i++) {
		sum += picture->patches[i][channel];
	}
	return sum;
}

/* The sum of the differences between the patches' levels, as a share of the sum of the levels. */
static double difference(const struct picture *a, const struct picture *b) {
	double sum = 0;
	for (size_t i = 0; i < COUNT_OF(a->patches); i++) {
		sum += fabs(a->patches[i][3] - b->patches[i][3]);
	}
	return sum / total(a, 3);
}

static double colour_share(const struct picture *picture, int channel) {
	return total(picture, channel) / (total(picture, 0) + total(picture, 1) + total(picture, 2));
}

static void assert_alike(struct run *changed, const struct picture *expected, double limit) {
	struct picture actual = picture_of(changed);
	print_message("%u agents at step %d: the pattern differs by %.3f, the level by %+.3f\n",
		changed->sim->agents, (int)changed->sim->steps, difference(expected, &actual),
		total(&actual, 3) / total(expected, 3) - 1);
	assert_between(difference(expected, &actual), 0, limit);
	assert_near(total(&actual, 3) / total(expected, 3), 1, 0.05);
	for (int channel = 0; channel < 3; channel++) {
		assert_near(colour_share(&actual, channel), colour_share(expected, channel), 0.06);
	}
}

/*
 * The pictures must be alike at the change, and half a second later. The limits are shares of the
 * difference that another seed makes, which is what starting again would cost.
 */
static void check_changes(struct scenario scenario) {
	static const struct {
		double agents, side;
		bool in_place;
	} changes[] = {{0.5, 1, true}, {1, 1.5, false}, {0.45, 0.75, false}, {2.3, 1.5, false}};
	struct run unchanged = start_run(scenario);
	struct picture at_once = picture_of(&unchanged);
	play(&unchanged, SIM_RATE / 2);
	struct picture later = picture_of(&unchanged);
	canvas_finish(&unchanged.canvas);

	struct scenario reseeded = scenario;
	reseeded.seed++;
	struct run other = start_run(reseeded);
	struct picture unrelated = picture_of(&other);
	double restart = difference(&at_once, &unrelated);
	print_message("another seed differs by %.3f\n", restart);
	canvas_finish(&other.canvas);

	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		struct run run = start_run(scenario);
		uint32_t agents = (uint32_t)(run.sim->agents * changes[i].agents);
		if (changes[i].in_place) {
			sim_set_agents(run.sim, agents);
		} else {
			canvas_finish(&run.canvas);
			run.sim = resize(
				run.sim, agents, (int)(WIDTH * changes[i].side), (int)(HEIGHT * changes[i].side));
			open_canvas(&run);
		}
		assert_int_equal(run.sim->agents, agents);
		assert_alike(&run, &at_once, 0.1 * restart);
		play(&run, SIM_RATE / 2);
		assert_alike(&run, &later, 0.4 * restart);
		canvas_finish(&run.canvas);
	}
}

TEST(slime_looks_the_same_after_a_change) {
	check_changes(slime);
}

TEST(boids_look_the_same_after_a_change) {
	check_changes(boids);
}

TEST(tag_looks_the_same_after_a_change) {
	check_changes(tag);
}

/* In the second case, more boids are dropped than can be drawn while they fade. */
TEST(boids_keep_their_brightness_throughout_a_fade) {
	static const struct {
		const char *settings;
		uint32_t agents;
	} changes[] = {
		{"agents=1000 population=1000 size=30", 4000},
		{"agents=60000 population=60000 size=8", 6000},
	};
	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		struct run run = {
			.sim = start((struct scenario){"boids", "radius=5 glint=0 trail_strength=0",
				changes[i].settings, WIDTH, HEIGHT, 0, NULL})};
		open_canvas(&run);
		struct picture before = picture_of(&run);
		canvas_finish(&run.canvas);
		run.sim = resize(run.sim, changes[i].agents, WIDTH, HEIGHT);
		open_canvas(&run);
		for (int steps = 0; steps <= 2 * SIM_RATE; steps += 15) {
			struct picture now = picture_of(&run);
			assert_near(total(&now, 3) / total(&before, 3), 1, 0.06);
			advance(run.sim, 15);
		}
		canvas_finish(&run.canvas);
	}
}

/* A move to new buffers of the same size loses nothing that a later picture depends on. */
TEST(slime_and_tag_go_on_exactly_after_a_resize_that_changes_nothing) {
	const struct scenario scenarios[] = {slime, tag};
	for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
		struct picture pictures[2];
		for (int resized = 0; resized < 2; resized++) {
			struct run run = start_run(scenarios[i]);
			sim_burst(run.sim);
			if (resized) {
				run.sim = resize(run.sim, run.sim->agents, WIDTH, HEIGHT);
			}
			play(&run, 10);
			pictures[resized] = picture_of(&run);
			canvas_finish(&run.canvas);
		}
		assert_exactly(difference(&pictures[0], &pictures[1]), 0);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(slime_looks_the_same_after_a_change),
		GPU_TEST(boids_look_the_same_after_a_change),
		GPU_TEST(tag_looks_the_same_after_a_change),
		GPU_TEST(boids_keep_their_brightness_throughout_a_fade),
		GPU_TEST(slime_and_tag_go_on_exactly_after_a_resize_that_changes_nothing),
	};
	return RUN_GPU_TESTS(tests);
}
