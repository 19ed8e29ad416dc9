/*
 * What flip.c commits for two screens. libdrm's commit is replaced by a model of vc4, in which each
 * commit waits for every flip of the one before. Its events go through a pipe, in simulated time.
 */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "output/kms/draw.h"
#include "output/kms/flip.h"
#include "output/kms/screens.h"
#include "unit.h"

/* In ticks of a tenth of a millisecond. */
#define PERIOD 167
#define CPU_WORK 10
#define PROGRAMMING 5

#define QUEUE_MAX 4
#define FB_PROPERTY 50

struct commit {
	unsigned screens; /* a bit for each that has yet to flip */
	int gpu_done;
};

static struct driver {
	int events; /* the pipe's end */
	unsigned building, refused; /* screens */
	int now, gpu_done, programmed;
	struct commit queue[QUEUE_MAX];
	int queued, commits, flips[2];
} driver;

/* Screen 0 has plane 1 and CRTC 1, and screen 1 has plane 2 and CRTC 2. So ids are also bits. */
int drmModeAtomicAddProperty(
	drmModeAtomicReqPtr req, uint32_t object_id, uint32_t property_id, uint64_t value) {
	(void)req;
	(void)value;
	driver.building |= property_id == FB_PROPERTY ? object_id : 0;
	return 1;
}

int drmModeAtomicCommit(int fd, drmModeAtomicReqPtr req, uint32_t flags, void *user_data) {
	(void)fd;
	(void)req;
	(void)flags;
	(void)user_data;
	unsigned screens = driver.building;
	driver.building = 0;
	if (screens & driver.refused) {
		return -EINVAL;
	}
	assert_true(driver.queued < QUEUE_MAX);
	driver.queue[driver.queued++] = (struct commit){screens, driver.gpu_done};
	driver.commits++;
	return 0;
}

void gbm_surface_release_buffer(struct gbm_surface *surface, struct gbm_bo *bo) {
	(void)surface;
	(void)bo;
}

static void on_shown(void *data) {
	(void)data;
}

static struct kms kms;

static void start(bool serial_commits) {
	int ends[2];
	assert_int_equal(pipe2(ends, O_NONBLOCK), 0);
	driver = (struct driver){.events = ends[1]};
	kms = (struct kms){
		.output = {.pause = OUTPUT_WAITING, .listener.shown = on_shown},
		.card = {.fd = ends[0], .serial_commits = serial_commits},
		.api = &kms_atomic,
	};
	for (int i = 0; i < 2; i++) {
		kms.screens[i] = (struct screen){.index = i, .api = &kms_atomic, .on = true};
		kms.screens[i].pipeline = (struct pipeline){
			.crtc = 1U << i, .plane = 1U << i, .plane_properties.fb = FB_PROPERTY};
		/* So long that no real time passes for a stall. */
		kms.cadence.queues[i].period = 3600 * NS_PER_SECOND;
	}
	assert_true(sd_event_new(&kms.loop) >= 0 && flip_start(&kms));
}

static void stop(void) {
	flip_stop(&kms);
	sd_event_unref(kms.loop);
	close(kms.card.fd);
	close(driver.events);
}

static void draw_frame(struct screen_size drawn, int gpu_work) {
	static char buffer;
	for (int i = 0; i < 2; i++) {
		if (!kms.screens[i].swapchain.ready.buffer) {
			kms.screens[i].swapchain.ready =
				(struct scanout_frame){(struct gbm_bo *)&buffer, 1, drawn};
			flip_queue_push(&kms.cadence.queues[i], clock_now());
		}
	}
	driver.gpu_done = driver.now + gpu_work;
	assert_true(flip_submit(&kms.output));
}

static void refresh(int screen) {
	struct commit *first = driver.queue;
	if (!driver.programmed || driver.now < driver.programmed || !(first->screens & 1U << screen)) {
		return;
	}
	driver.flips[screen]++;
	first->screens &= ~(1U << screen);
	if (!first->screens) {
		memmove(first, first + 1, (size_t)--driver.queued * sizeof(*first));
		driver.programmed = 0;
	}
	struct drm_event_vblank event = {
		.base = {DRM_EVENT_FLIP_COMPLETE, sizeof(event)},
		.user_data = (uintptr_t)&kms,
		.crtc_id = 1U << screen,
	};
	assert_int_equal(write(driver.events, &event, sizeof(event)), sizeof(event));
	assert_true(sd_event_run(kms.loop, 0) > 0);
}

/* The second screen's refreshes come `phase` after the first's. */
static void play(int refreshes, int phase, int gpu_work) {
	int cpu_done = 0;
	for (int end = driver.now + refreshes * PERIOD; driver.now < end; driver.now++) {
		if (driver.queued && !driver.programmed && driver.now >= driver.queue[0].gpu_done) {
			driver.programmed = driver.now + PROGRAMMING;
		}
		for (int i = 0; i < 2; i++) {
			if (driver.now % PERIOD == i * phase) {
				refresh(i);
			}
		}
		if (!kms.cadence.in_progress && ++cpu_done == CPU_WORK) {
			cpu_done = 0;
			draw_frame((struct screen_size){0}, gpu_work);
		}
	}
}

TEST(on_vc4_neither_screen_slows_the_other_at_any_phase_or_load) {
	for (int phase = 0; phase < PERIOD; phase++) {
		for (int gpu_work = 10; gpu_work < PERIOD - CPU_WORK - PROGRAMMING; gpu_work += 45) {
			start(true);
			play(20, phase, gpu_work);
			/* The first refresh comes before any frame, and the last frame may be pending. */
			assert_in_range(driver.flips[0], 18, 20);
			assert_in_range(driver.flips[1], 18, 20);
			stop();
		}
	}
}

TEST(on_vc4_both_screens_recover_their_rate_after_slow_frames) {
	for (int phase = 0; phase < PERIOD; phase += 2) {
		for (int slow_work = 50; slow_work < 2 * PERIOD; slow_work += 100) {
			start(true);
			play(4, phase, slow_work);
			play(4, phase, 20);
			driver.flips[0] = driver.flips[1] = 0;
			play(10, phase, 20);
			assert_int_equal(driver.flips[0], 10);
			assert_int_equal(driver.flips[1], 10);
			stop();
		}
	}
}

TEST(screens_that_are_ready_share_a_commit_on_any_driver) {
	start(false);
	draw_frame((struct screen_size){0}, 0);
	assert_int_equal(driver.commits, 1);
	assert_int_equal(driver.queue[0].screens, 3);
	stop();
}

TEST(only_on_vc4_does_a_screen_wait_for_the_others_flip) {
	for (int serial = 0; serial < 2; serial++) {
		start(serial);
		draw_frame((struct screen_size){0}, 0);
		driver.now = driver.programmed = 1;
		refresh(0);
		draw_frame((struct screen_size){0}, 0);
		assert_int_equal(driver.commits, serial ? 1 : 2);
		refresh(1);
		assert_int_equal(driver.commits, serial ? 2 : 3);
		stop();
	}
}

TEST(a_refused_commit_counts_against_the_screen_that_caused_it) {
	start(true);
	driver.refused = 2;
	draw_frame((struct screen_size){8, 8}, 0);
	assert_int_equal(driver.queue[0].screens, 1);
	assert_false(kms.screens[0].scaler_refused);
	assert_true(kms.screens[1].scaler_refused);
	stop();
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(on_vc4_neither_screen_slows_the_other_at_any_phase_or_load),
		cmocka_unit_test(on_vc4_both_screens_recover_their_rate_after_slow_frames),
		cmocka_unit_test(screens_that_are_ready_share_a_commit_on_any_driver),
		cmocka_unit_test(only_on_vc4_does_a_screen_wait_for_the_others_flip),
		cmocka_unit_test(a_refused_commit_counts_against_the_screen_that_caused_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
