#include "player/census.h"

#include "base/maths.h"

void census_init(
	struct census *census, struct deck *deck, struct presenter *presenter, GLuint framebuffer) {
	*census = (struct census){.deck = deck, .presenter = presenter, .framebuffer = framebuffer};
	profile_init(&census->profile, deck->sim->pool.gpu);
}

void census_finish(struct census *census) {
	profile_finish(&census->profile);
}

static void present(const struct census *census, const struct canvas *second) {
	struct composition composition = {
		.layers = {deck_layer(census->deck), {.canvas = second}},
		.layer_count = second ? 2 : 1,
		.elapsed = DECK_STEP_NS,
		.limit_flashes = true,
	};
	presenter_draw(census->presenter, &composition, census->framebuffer);
	/* Or a tiled GPU would draw only the last of a run of frames. */
	glFlush();
}

void census_present(const struct census *census) {
	present(census, NULL);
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

static void play_frame(struct census *census) {
	struct profile *profile = &census->profile;
	struct profile_totals parts[3];
	profile->stage = "step";
	deck_advance(census->deck, DECK_STEP_NS, 1);
	parts[0] = take_totals(profile);
	profile->stage = "draw";
	deck_draw(census->deck, 0);
	deck_health(census->deck);
	parts[1] = take_totals(profile);
	profile->stage = "present";
	census_present(census);
	parts[2] = take_totals(profile);
	/* So that each health reading is back before the next is due. */
	glFinish();

	add(&census->step, parts[0], 1.0 / CENSUS_FRAMES);
	add(&census->draw, parts[1], 1.0 / CENSUS_FRAMES);
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		add(&census->frame, parts[i], 1.0 / CENSUS_FRAMES);
	}
	census->peak_bytes = fmax(census->peak_bytes, parts[0].bytes + parts[1].bytes + parts[2].bytes);
}

void census_time(struct census *census, int frames) {
	profile_start(&census->profile, PROFILE_TIME);
	for (int i = 0; i < frames; i++) {
		play_frame(census);
	}
	profile_stop();
}

static bool count_fade(struct census *census) {
	struct gpu *gpu = census->profile.gpu;
	const struct canvas *own = &census->deck->canvas;
	struct canvas twin;
	canvas_init(&twin, gpu, own->width, own->height);
	struct profile profile;
	profile_init(&profile, gpu);
	if (!gpu->failed) {
		profile_start(&profile, PROFILE_COUNT);
		present(census, &twin);
		profile_stop();
	}
	census->fade = profile.totals;
	add(&census->fade, census->step, 2);
	add(&census->fade, census->draw, 2);
	profile_finish(&profile);
	canvas_finish(&twin);
	return !gpu->failed && !profile.failed;
}

bool census_count(struct census *census) {
	profile_start(&census->profile, PROFILE_COUNT);
	for (int i = 0; i < CENSUS_FRAMES; i++) {
		play_frame(census);
	}
	profile_stop();
	return count_fade(census) && !census->profile.failed;
}
