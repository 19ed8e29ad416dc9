/* The exposure meter, in the loop that it runs in: it reads pictures drawn with its own gain. */
#include "fixture.h"
#include "render/canvas.h"

#define SIDE 32
#define WEIGHT 0.12F

static struct canvas canvas;
static const struct sim *sim;

struct reading {
	float previous, latest; /* stops */
};

/* Any system will do, for the block of parameters that it leaves bound. */
static void open_canvas(const char *settings) {
	sim = start((struct scenario){.system = "tag", .settings = "agents=1", .more = settings});
	canvas_finish(&canvas);
	canvas_init(&canvas, gpu, SIDE, SIDE);
}

static struct reading read_meter(void) {
	return *(struct reading *)download(canvas.exposure, sizeof(struct reading));
}

/* Meters a picture whose subject has this level and covers this share of it. */
static struct reading meter(double level, double cover, float weight) {
	double stops =
		sim->values[COMMON_exposure] - sim->values[COMMON_auto_exposure] * read_meter().latest;
	struct texels texels = blank_texels(SIDE, SIDE);
	for (int i = 0; i < cover * SIDE * SIDE; i++) {
		texels.at[i][3] = (float)(level * exp2(stops));
	}
	upload_texture(canvas.picture, GL_RGBA16F, texels);
	canvas_begin(&canvas, (struct canvas_frame){.blend = 1, .exposure_progress = 1});
	canvas_meter(&canvas, weight);
	return read_meter();
}

TEST(a_full_weight_sets_exposure_at_once_whatever_the_gain_and_background) {
	open_canvas("exposure=1.5 auto_exposure=0.7");
	static const double levels[] = {8, 0.125, 3};
	for (size_t i = 0; i < COUNT_OF(levels); i++) {
		struct reading reading = meter(levels[i], i == 0 ? 1 : 0.05, 1);
		assert_near(reading.latest, log2(levels[i]), 0.01);
		assert_exactly(reading.previous, reading.latest);
	}
}

TEST(exposure_follows_slowly_and_never_overshoots) {
	static const char *const settings[] = {"auto_exposure=0", "auto_exposure=1 exposure=-2"};
	for (size_t i = 0; i < COUNT_OF(settings); i++) {
		open_canvas(settings[i]);
		struct reading before = meter(1, 1, 1);
		for (int count = 1; count <= 40; count++) {
			struct reading reading = meter(16, 1, WEIGHT);
			assert_near(reading.latest, 4 * (1 - pow(1 - WEIGHT, count)), 0.01);
			/* Frames glide from the one to the other, so this keeps exposure from jumping. */
			assert_exactly(reading.previous, before.latest);
			before = reading;
		}
	}
}

TEST(an_empty_or_broken_picture_leaves_exposure_alone) {
	static const double levels[] = {0, -1, NAN, INFINITY};
	open_canvas(NULL);
	assert_exactly(meter(0, 1, 1).latest, 0);
	meter(4, 1, 1);
	for (size_t i = 0; i < COUNT_OF(levels); i++) {
		assert_near(meter(levels[i], 1, WEIGHT).latest, 2, 0.01);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(a_full_weight_sets_exposure_at_once_whatever_the_gain_and_background),
		GPU_TEST(exposure_follows_slowly_and_never_overshoots),
		GPU_TEST(an_empty_or_broken_picture_leaves_exposure_alone),
	};
	return RUN_GPU_TESTS(tests);
}
