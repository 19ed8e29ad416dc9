/* Tests tag's raster path against a CPU reference of its streaks, and against its compute path. */
#include "comparison.h"
#include "levels.h"
#include "sim/tag/step_block.h"
#include "tag_reference.h"

#define WIDTH 320
#define HEIGHT 180
/* The canvas is this many times smaller than the detail, each way. */
#define SHRINK 4
#include "raster_twin.h"

/* Every runner of the population is there, so there is no haze and no sweep. */
#define PLAIN \
	"agents=3000 population=3000 taggers=8 speed=300 rest=0.5 renewal=0 rays=0 ripple=0 " \
	"tagger_size=0 trails=0.1 trail_strength=3 auto_exposure=0"

static struct sim *start_compute(const char *settings) {
	return start(
		(struct scenario){"tag", PLAIN, .more = settings, .width = WIDTH, .height = HEIGHT});
}

/* Runs frames of one step each. Returns the last one's canvas. */
static struct texels play(struct sim *sim, int frames) {
	struct canvas canvas;
	canvas_init_for(&canvas, sim);
	/* The palette's red rises evenly, so a tint's red gives its hue. */
	struct texels palette = blank_texels(PALETTE_SIZE, 1);
	for (int i = 0; i < PALETTE_SIZE; i++) {
		palette.at[i][0] = (float)i / (PALETTE_SIZE - 1);
	}
	upload_texture(canvas.palette, GL_RGBA16F, palette);
	for (int i = 0; i < frames; i++) {
		sim_step(sim);
		canvas_begin(&canvas,
			(struct canvas_frame){.blend = 1, .elapsed = SIM_DT, .effort = (float)sim->effort});
		sim_draw(sim);
	}
	struct texels picture = download_texture(canvas.picture, sim->width, sim->height);
	canvas_finish(&canvas);
	return picture;
}

/* Adds one channel of a picture, times `scale`, to the mean levels of some blocks. */
static void add_blocks(struct levels *levels, struct texels picture, int channel, double scale) {
	for (int y = 0; y < picture.height; y++) {
		for (int x = 0; x < picture.width; x++) {
			double share =
				scale * picture.at[y * picture.width + x][channel] / picture.width / picture.height;
			levels->blocks[y * LEVELS_HEIGHT / picture.height][x * LEVELS_WIDTH / picture.width] +=
				share;
			levels->total += share;
		}
	}
}

/* The exposed levels after some more frames. The ramp is straight at its dark end. */
static struct levels exposed_after(struct sim *sim, int frames) {
	struct levels levels = {0};
	struct texels canvas = play(sim, frames);
	double scale = 1;
	if (sim_is_raster(sim)) {
		struct texels ramp = download_texture(sim->raster.ramp, RAMP_SIZE, RAMP_ROWS);
		scale = ramp.at[RAMP_SIZE + 1][0] * (RAMP_SIZE - 1.0);
		add_blocks(&levels, detail_of(sim), 0, scale);
	}
	add_blocks(&levels, canvas, 3, scale);
	return levels;
}

/* Adds a streak between two places, in pixels, whose sum is `light`. */
static void add_streak(struct texels picture, vec2 from, vec2 to, double light) {
	static const double half_width = TAG_HALF_WIDTH_MAX;
	double span = fmax(cabs(to - from), 1);
	vec2 middle = (from + to) / 2;
	for (int y = (int)cimag(middle) - 3; y <= (int)cimag(middle) + 3; y++) {
		for (int x = (int)creal(middle) - 3; x <= (int)creal(middle) + 3; x++) {
			vec2 turned = (xy(x + 0.5, y + 0.5) - middle) * conj(to - from) / cabs(to - from);
			double along = clamp(span / 2 + 0.5 - fabs(creal(turned)), 0, 1) / span;
			double across = fmax(1 - fabs(cimag(turned)) / half_width, 0) / half_width;
			if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) {
				picture.at[y * WIDTH + x][0] += (float)(light * along * across);
			}
		}
	}
}

TEST(a_frame_fades_the_detail_and_adds_the_way_that_each_runner_has_come) {
	struct sim *sim =
		start_twin(start_compute("agents=400 population=400 speed=560 range=0"), WIDTH, HEIGHT);
	const struct tag *tag = (const struct tag *)sim;
	play(sim, 3);
	const struct tag_agent *before = tag_download(tag);
	struct texels expected = detail_of(sim);
	play(sim, 1);
	const struct tag_agent *after = tag_download(tag);
	struct texels drawn = detail_of(sim);

	double kept = exp(-SIM_DT / sim->values[TAG_trails]);
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		expected.at[i][0] *= (float)kept;
	}
	double light = tag->block.speck_area * (1 - kept) / TAG_COVERAGE_RANGE;
	double scale = WIDTH / sim->world_width;
	for (uint32_t i = 0; i < sim->agents; i++) {
		vec2 way = shortest(after[i].at - before[i].at, world_of(sim));
		add_streak(expected, (after[i].at - way) * scale, after[i].at * scale, light);
	}
	/* A point whose middle is off the screen may be dropped, so the edges are left out. */
	double total = 0;
	double error = 0;
	for (int y = 3; y < HEIGHT - 3; y++) {
		for (int i = y * WIDTH + 3; i < (y + 1) * WIDTH - 3; i++) {
			assert_near(drawn.at[i][0], expected.at[i][0], 0.05 * light);
			total += drawn.at[i][0];
			error += fabsf(drawn.at[i][0] - expected.at[i][0]);
		}
	}
	assert_between(total, sim->agents * light, INFINITY);
	assert_between(error, 0, 0.01 * total);
	sim_destroy(sim);
}

TEST(each_kind_of_light_falls_where_it_does_on_the_compute_path) {
	static const char *const lights[] = {"rays=1 taggers=2", "ripple=4 range=30 ripple_speed=400",
		"tagger_size=24 taggers=60", "renewal=2", "trail_strength=12", "exposure=1",
		"population=1000000 inertia=0.2"};
	for (size_t i = 0; i < COUNT_OF(lights); i++) {
		struct sim *compute = start_compute(lights[i]);
		struct sim *raster = start_twin(compute, WIDTH, HEIGHT);
		change(compute, "speed=60");
		change(raster, "speed=60");
		struct levels expected = exposed_after(compute, 36);
		struct levels drawn = exposed_after(raster, 36);
		assert_near(drawn.total / expected.total, 1, 0.04);
		assert_between(levels_difference(drawn, expected), 0, 0.04);
		sim_destroy(raster);
	}
}

TEST(the_first_frames_are_as_bright_as_on_the_compute_path) {
	struct sim *compute = start_compute("trails=1 speed=20 population=1000000");
	struct sim *raster = start_twin(compute, WIDTH, HEIGHT);
	for (int frames = 1; frames < 10; frames *= 3) {
		assert_near(
			exposed_after(raster, frames).total / exposed_after(compute, frames).total, 1, 0.06);
	}
	sim_destroy(raster);
}

TEST(a_burst_is_as_bright_as_on_the_compute_path) {
	struct sim *compute = start_compute("speed=20 taggers=2");
	struct sim *raster = start_twin(compute, WIDTH, HEIGHT);
	double calm = exposed_after(compute, 20).total;
	play(raster, 20);
	sim_burst(compute);
	sim_burst(raster);
	struct levels expected = exposed_after(compute, 12);
	assert_between(expected.total, 1.3 * calm, INFINITY);
	assert_between(levels_difference(exposed_after(raster, 12), expected), 0, 0.15);
	sim_destroy(raster);
}

/* Returns how much farther a place is from its second nearest tagger than from its nearest. */
static double gap_at(
	const struct tag *tag, const struct tag_agent *agents, vec2 at, int *nearest_index) {
	double least[2] = {INFINITY, INFINITY};
	for (int i = 0; i < tag->block.taggers; i++) {
		double apart = cabs(shortest(agents[tag->sim.agents + i].at - at, world_of(&tag->sim)));
		*nearest_index = apart < least[0] ? i : *nearest_index;
		least[1] = fmin(least[1], fmax(apart, least[0]));
		least[0] = fmin(least[0], apart);
	}
	return least[1] - least[0];
}

TEST(where_runners_are_lacking_those_in_walls_are_drawn_along_them) {
	struct sim *sim = start_twin(
		start_compute("agents=600 population=1000000 taggers=30 speed=70 boost=-0.95 inertia=0.1"),
		WIDTH, HEIGHT);
	const struct tag *tag = (const struct tag *)sim;
	advance(sim, 120);
	play(sim, 1);
	const struct tag_agent *agents = tag_download(tag);
	size_t first = tag_tagger_capacity(sim);
	const struct streak *streaks = download(tag->streaks, sizeof(*streaks) * (first + sim->agents));
	double swept = 0;
	double widened = 0;
	for (uint32_t i = 0; i < sim->agents; i++) {
		const uint16_t *head = streaks[first + i].head;
		vec2 drawn = times(xy(head[0], head[1]) / 65536, world_of(sim));
		double shift = cabs(shortest(drawn - agents[i].at, world_of(sim)));
		int nearest = 0;
		double gap = gap_at(tag, agents, agents[i].at, &nearest);
		assert_between(shift, 0, gap > 40 ? 0.05 : 1.1 * TAG_SWEEP_MAX);
		swept += shift;
		widened += gap_at(tag, agents, drawn, &nearest) - gap;
	}
	assert_between(swept / sim->agents, 2, TAG_SWEEP_MAX);
	/* A shift across a wall would add twice its length. Only runners at corners leave their wall.
	 */
	assert_between(widened, -swept, 0.25 * swept);
	sim_destroy(sim);
}

TEST(the_dust_of_each_cell_has_one_hue) {
	struct sim *sim =
		start_twin(start_compute("agents=20000 population=20000 taggers=3 speed=1"), WIDTH, HEIGHT);
	const struct tag *tag = (const struct tag *)sim;
	struct texels soft = play(sim, 6);
	const struct tag_agent *agents = tag_download(tag);
	double hues[3] = {0};
	for (int y = 0; y < soft.height; y++) {
		for (int x = 0; x < soft.width; x++) {
			int cell = 0;
			vec2 at = xy(x + 0.5, y + 0.5) * sim->world_width / soft.width;
			if (gap_at(tag, agents, at, &cell) > 150) {
				double hue = square(soft.at[y * soft.width + x][0]);
				hues[cell] = hues[cell] > 0 ? hues[cell] : hue;
				assert_near(hue, hues[cell], 0.05);
				assert_between(hue, 0.38, 0.82);
			}
		}
	}
	assert_between(fabs(hues[0] - hues[1]) + fabs(hues[1] - hues[2]), 0.1, 1);
	sim_destroy(sim);
}

static int lit_pixels(struct texels detail) {
	int count = 0;
	for (int i = 0; i < detail.width * detail.height; i++) {
		count += detail.at[i][0] != 0;
	}
	return count;
}

TEST(less_effort_draws_fewer_runners_with_the_same_light) {
	struct sim *like = start_compute("agents=1000 population=1000000 trails=0");
	struct sim *full = start_twin(like, WIDTH, HEIGHT);
	struct sim *least = start_twin(like, WIDTH, HEIGHT);
	least->effort = 0;
	assert_near(exposed_after(least, 2).total / exposed_after(full, 2).total, 1, 0.1);
	assert_between(lit_pixels(detail_of(least)), 1, 0.5 * lit_pixels(detail_of(full)));
	sim_destroy(full);
	sim_destroy(least);
}

TEST(a_resize_keeps_the_trails) {
	struct sim *like = start_compute("trails=1 speed=100 population=1000000");
	struct sim *sim = start_twin(like, WIDTH, HEIGHT);
	struct levels before = exposed_after(sim, 40);
	struct sim_config config = raster_config(like, 448, 252);
	config.values = values_with(like, "agents=2000");
	sim = sim_resize(sim, &config);
	assert_non_null(sim);
	assert_between(levels_difference(exposed_after(sim, 1), before), 0, 0.08);
	sim_destroy(sim);
}

TEST(a_reseed_wipes_the_trails_and_gives_the_same_bytes_again) {
	struct sim *sim =
		start_twin(start_compute("population=1000000 inertia=0.1 rays=1 tagger_size=9 trails=2"),
			WIDTH, HEIGHT);
	play(sim, 10);
	struct texels first = detail_of(sim);
	assert_in_range(lit_pixels(first), sim->agents, WIDTH * HEIGHT);
	sim_reseed(sim, sim->seed);
	play(sim, 10);
	assert_memory_equal(detail_of(sim).at, first.at, sizeof(*first.at) * WIDTH * HEIGHT);
	sim_destroy(sim);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(a_frame_fades_the_detail_and_adds_the_way_that_each_runner_has_come),
		GPU_TEST(each_kind_of_light_falls_where_it_does_on_the_compute_path),
		GPU_TEST(the_first_frames_are_as_bright_as_on_the_compute_path),
		GPU_TEST(a_burst_is_as_bright_as_on_the_compute_path),
		GPU_TEST(where_runners_are_lacking_those_in_walls_are_drawn_along_them),
		GPU_TEST(the_dust_of_each_cell_has_one_hue),
		GPU_TEST(less_effort_draws_fewer_runners_with_the_same_light),
		GPU_TEST(a_resize_keeps_the_trails),
		GPU_TEST(a_reseed_wipes_the_trails_and_gives_the_same_bytes_again),
	};
	return RUN_GPU_TESTS(tests);
}
