/* Plays a deck under the GPU profiler, and sums the cost of its frames for `bench`. */
#include "player/deck/profile.h"

#include "base/maths.h"

void deck_profile_init(struct deck_profile *deck_profile, struct deck *deck,
	struct presenter *presenter, GLuint framebuffer) {
	*deck_profile =
		(struct deck_profile){.deck = deck, .presenter = presenter, .framebuffer = framebuffer};
	profiler_init(&deck_profile->profiler, deck->config.gpu);
}

void deck_profile_finish(struct deck_profile *deck_profile) {
	profiler_finish(&deck_profile->profiler);
}

static void present(const struct deck_profile *deck_profile, const struct canvas *second) {
	struct composition composition = {
		.decks = {deck_mix_input(deck_profile->deck),
			second ? canvas_mix_input(second) : (struct mix_input){0}},
		.deck_count = second ? DECK_COUNT : 1,
		.elapsed = DECK_STEP_NS,
		.limit_flashes = true,
	};
	presenter_draw(deck_profile->presenter, &composition, deck_profile->framebuffer);
	/* Without this, a tiled GPU would draw only the last of a run of frames. */
	glFlush();
}

void deck_profile_present(const struct deck_profile *deck_profile) {
	present(deck_profile, NULL);
}

static void add(struct profiler_totals *sum, struct profiler_totals part, double weight) {
	sum->bytes += weight * part.bytes;
	sum->dispatches += weight * part.dispatches;
	sum->barriers += weight * part.barriers;
}

static struct profiler_totals take_totals(struct profiler *profiler) {
	struct profiler_totals totals = profiler->totals;
	profiler->totals = (struct profiler_totals){0};
	return totals;
}

static void play_frame(struct deck_profile *deck_profile) {
	struct profiler *profiler = &deck_profile->profiler;
	struct profiler_totals parts[3];
	profiler->stage = "step";
	deck_advance(deck_profile->deck, DECK_STEP_NS, 1);
	parts[0] = take_totals(profiler);
	profiler->stage = "draw";
	deck_draw(deck_profile->deck, 0);
	deck_health(deck_profile->deck);
	parts[1] = take_totals(profiler);
	profiler->stage = "present";
	deck_profile_present(deck_profile);
	parts[2] = take_totals(profiler);
	/* This makes sure that each health reading is back before the next is due. */
	glFinish();

	add(&deck_profile->step, parts[0], 1.0 / DECK_PROFILE_FRAMES);
	add(&deck_profile->draw, parts[1], 1.0 / DECK_PROFILE_FRAMES);
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		add(&deck_profile->frame, parts[i], 1.0 / DECK_PROFILE_FRAMES);
	}
	deck_profile->peak_bytes =
		fmax(deck_profile->peak_bytes, parts[0].bytes + parts[1].bytes + parts[2].bytes);
}

void deck_profile_time(struct deck_profile *deck_profile, int frames) {
	profiler_start(&deck_profile->profiler, PROFILER_TIME);
	for (int i = 0; i < frames; i++) {
		play_frame(deck_profile);
	}
	profiler_stop();
}

/* A blank canvas of the same size stands in for the second deck. */
static bool count_fade(struct deck_profile *deck_profile) {
	struct gpu *gpu = deck_profile->profiler.gpu;
	struct mix_input own = deck_mix_input(deck_profile->deck);
	struct canvas second;
	canvas_init(&second, gpu, own.width, own.height);
	struct profiler profiler;
	profiler_init(&profiler, gpu);
	if (!gpu->failed) {
		profiler_start(&profiler, PROFILER_COUNT);
		present(deck_profile, &second);
		profiler_stop();
	}
	deck_profile->fade = profiler.totals;
	add(&deck_profile->fade, deck_profile->step, DECK_COUNT);
	add(&deck_profile->fade, deck_profile->draw, DECK_COUNT);
	profiler_finish(&profiler);
	canvas_finish(&second);
	return !gpu->failed && !profiler.failed;
}

bool deck_profile_count(struct deck_profile *deck_profile) {
	profiler_start(&deck_profile->profiler, PROFILER_COUNT);
	for (int i = 0; i < DECK_PROFILE_FRAMES; i++) {
		play_frame(deck_profile);
	}
	profiler_stop();
	return count_fade(deck_profile) && !deck_profile->profiler.failed;
}
