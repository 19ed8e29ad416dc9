#include "player/deck_profile.h"

#include "base/maths.h"

void deck_profile_init(struct deck_profile *deck_profile, struct deck *deck,
	struct presenter *presenter, GLuint framebuffer) {
	*deck_profile =
		(struct deck_profile){.deck = deck, .presenter = presenter, .framebuffer = framebuffer};
	profile_init(&deck_profile->profile, deck->sim->pool.gpu);
}

void deck_profile_finish(struct deck_profile *deck_profile) {
	profile_finish(&deck_profile->profile);
}

static void present(const struct deck_profile *deck_profile, const struct canvas *second) {
	struct composition composition = {
		.layers = {deck_layer(deck_profile->deck),
			second ? canvas_mix_input(second) : (struct mix_input){0}},
		.layer_count = second ? 2 : 1,
		.elapsed = DECK_STEP_NS,
		.limit_flashes = true,
	};
	presenter_draw(deck_profile->presenter, &composition, deck_profile->framebuffer);
	/* Or a tiled GPU would draw only the last of a run of frames. */
	glFlush();
}

void deck_profile_present(const struct deck_profile *deck_profile) {
	present(deck_profile, NULL);
}

static void add(struct profile_totals *sum, struct profile_totals part, double weight) {
	sum->bytes += weight * part.bytes;
	sum->dispatches += weight * part.dispatches;
	sum->barriers += weight * part.barriers;
}

static struct profile_totals take_totals(struct profile *profile) {
	struct profile_totals totals = profile->totals;
	profile->totals = (struct profile_totals){0};
	return totals;
}

static void play_frame(struct deck_profile *deck_profile) {
	struct profile *profile = &deck_profile->profile;
	struct profile_totals parts[3];
	profile->stage = "step";
	deck_advance(deck_profile->deck, DECK_STEP_NS, 1);
	parts[0] = take_totals(profile);
	profile->stage = "draw";
	deck_draw(deck_profile->deck, 0);
	deck_health(deck_profile->deck);
	parts[1] = take_totals(profile);
	profile->stage = "present";
	deck_profile_present(deck_profile);
	parts[2] = take_totals(profile);
	/* So that each health reading is back before the next is due. */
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
	profile_start(&deck_profile->profile, PROFILE_TIME);
	for (int i = 0; i < frames; i++) {
		play_frame(deck_profile);
	}
	profile_stop();
}

static bool count_fade(struct deck_profile *deck_profile) {
	struct gpu *gpu = deck_profile->profile.gpu;
	const struct canvas *own = &deck_profile->deck->canvas;
	struct canvas twin;
	canvas_init(&twin, gpu, own->width, own->height);
	struct profile profile;
	profile_init(&profile, gpu);
	if (!gpu->failed) {
		profile_start(&profile, PROFILE_COUNT);
		present(deck_profile, &twin);
		profile_stop();
	}
	deck_profile->fade = profile.totals;
	add(&deck_profile->fade, deck_profile->step, 2);
	add(&deck_profile->fade, deck_profile->draw, 2);
	profile_finish(&profile);
	canvas_finish(&twin);
	return !gpu->failed && !profile.failed;
}

bool deck_profile_count(struct deck_profile *deck_profile) {
	profile_start(&deck_profile->profile, PROFILE_COUNT);
	for (int i = 0; i < DECK_PROFILE_FRAMES; i++) {
		play_frame(deck_profile);
	}
	profile_stop();
	return count_fade(deck_profile) && !deck_profile->profile.failed;
}
