/* No built-in preset, left to play, makes the flash limiter act or is reported as faulty. */
#include "deck_fixture.h"
#include "fixture.h"
#include "gpu/quality.h"
#include "show/load.h"

#define WIDTH 192
#define HEIGHT 108
#define RATE 30
#define SECONDS 8

static bool plays_calmly(const struct preset *preset, const struct render_target *target) {
	/* Software rendering is slow over flocks. Fewer agents are larger, and so flicker more. */
	bool fewer = gpu->caps.power < POWER_NUC && preset->system != system_find("slime");
	const char *const settings[] = {"warmup=3", fewer ? "agents=3000" : NULL, NULL};
	struct deck *deck = deck_fixture_open(preset->name, settings, WIDTH, HEIGHT);
	struct presenter presenter;
	presenter_init(&presenter, gpu, WIDTH, HEIGHT);
	bool held = false;
	bool healthy = true;
	for (int frame = 1; frame <= SECONDS * RATE; frame++) {
		deck_fixture_frame(NS_PER_SECOND / RATE);
		/* Even one bad reading counts, but the first has nothing to compare with. */
		healthy &= frame < 2 * RATE || deck->layers[0].health.latest == HEALTH_GOOD;
		struct composition one = {.decks = {deck_mix_input(deck)},
			.deck_count = 1,
			.elapsed = NS_PER_SECOND / RATE,
			.limit_flashes = true};
		presenter_draw(&presenter, &one, target->framebuffer);
		/* This makes sure that no report is missed. */
		glFinish();
		held |= limiter_poll(&presenter.limiter);
	}
	presenter_finish(&presenter);
	print_message(
		"%s%s%s\n", preset->name, held ? ": held back" : "", healthy ? "" : ": reported as faulty");
	return healthy && !held;
}

TEST(every_built_in_preset_is_left_alone) {
	struct show *show = show_load(&(struct show_request){.every_preset = true});
	struct render_target target;
	assert_true(render_target_init(&target, gpu, WIDTH, HEIGHT));
	int failures = 0;
	for (size_t i = 0; i < show->preset_count; i++) {
		failures += !plays_calmly(show->presets[i], &target);
		fixture_reset(NULL);
	}
	deck_fixture_close();
	render_target_finish(&target, gpu);
	show_destroy(show);
	assert_int_equal(failures, 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {GPU_TEST(every_built_in_preset_is_left_alone)};
	return RUN_GPU_TESTS(tests);
}
