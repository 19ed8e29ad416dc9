#include "profile_fixture.h"

#include "control/control.h"
#include "fixture.h"
#include "gpu/render_target.h"

#define SCREEN_WIDTH 1920
#define SCREEN_HEIGHT 1080

static struct presenter presenter;
static struct render_target target;
static struct show *show;
static struct sequencer *sequencer;
static struct control *control;
static struct deck deck;
static struct deck_profile profile;

int profile_fixture_open(void **state) {
	if (fixture_open(state) != 0 ||
		!render_target_init(&target, gpu, SCREEN_WIDTH, SCREEN_HEIGHT)) {
		return -1;
	}
	presenter_init(&presenter, gpu, SCREEN_WIDTH, SCREEN_HEIGHT);
	return gpu->failed;
}

static void unload(void) {
	deck_unload(&deck);
	control_destroy(control);
	sequencer_destroy(sequencer);
	show_destroy(show);
}

int profile_fixture_close(void **state) {
	unload();
	presenter_finish(&presenter);
	render_target_finish(&target, gpu);
	return fixture_close(state);
}

/* Not even the passes that seed the preset run, so the driver need not finish compiling any. */
static void load_deck(struct deck_config *config) {
	profiler_init(&profile.profiler, gpu);
	profiler_start(&profile.profiler, PROFILER_COUNT);
	struct cue cue = sequencer_view(sequencer).current;
	assert_true(deck_load(&deck, config, &cue));
	/* Some passes run only before the first frame. */
	deck_draw(&deck, 0);
	profiler_stop();
	profiler_finish(&profile.profiler);
}

const struct deck_profile *profile_fixture_count(
	const struct show_request *request, int width, int height, double power) {
	/* A Pi has none of these. */
	gpu->caps.fast_shared = gpu->caps.many_registers = false;
	gpu->caps.idle_threads = 0;
	unload();
	struct show_request counted = *request;
	while (counted.settings && counted.settings[counted.setting_count]) {
		counted.setting_count++;
	}
	show = show_load(&counted);
	assert_non_null(show);
	sequencer = sequencer_create(show, 1);
	control = control_create(show, sequencer);
	load_deck(&(struct deck_config){gpu, control, width, height, .power = power});
	deck_profile_init(&profile, &deck, &presenter, target.framebuffer);
	assert_true(deck_profile_count(&profile));
	deck_profile_finish(&profile);
	return &profile;
}
