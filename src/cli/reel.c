#define LOG_MODULE "render"
#include "cli/reel.h"

#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "show/signals.h"
#include "sim/sim.h"

bool reel_init(struct reel *reel, const struct options *options, int width, int height) {
	/* An encoder that has gone away, or a full quota, is then a failed write with a message. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	*reel = (struct reel){.options = options, .gpu = gpu_create_headless()};
	if (!reel->gpu || !render_target_init(&reel->target, reel->gpu, width, height)) {
		return false;
	}
	reel->pixels = malloc((size_t)width * (size_t)height * 4);
	if (!reel->pixels) {
		log_error("out of memory; choose a smaller --size");
	}
	return reel->pixels != NULL;
}

bool reel_load(struct reel *reel, const struct show *show, const struct audio_feed *audio_feed) {
	player_destroy(reel->player);
	reel->time = 0;
	reel->modulated_from = show->signals->written_count > 0 ? 0 : INT64_MAX;
	reel->player = player_create(&(struct player_config){.show = show,
		.screen = reel->options->screen,
		.seed = reel->options->seed,
		.power = reel->options->quality->power});
	if (reel->player && audio_feed) {
		modulation_set_audio_feed(control_modulation(player_control(reel->player)), *audio_feed);
	}
	return reel->player &&
		player_attach(reel->player, reel->gpu, reel->target.width, reel->target.height) &&
		player_warm_up(reel->player);
}

/*
 * Modulators move once an advance. So while they act, a frame is cut at each step of the systems,
 * which then see the same values at 24 or 30 frames a second as at 60.
 */
static bool advance(struct reel *reel, int64_t from, int64_t to, int64_t unseen) {
	const struct frame_rate steps = {.frames = SIM_RATE, .seconds = 1};
	for (int64_t step = nearest_frame(steps, from); to >= reel->modulated_from; step++) {
		int64_t cut = frame_time(steps, step);
		if (cut >= to) {
			break;
		}
		if (cut > from) {
			if (!player_advance(reel->player, cut - from, unseen + to - cut)) {
				return false;
			}
			from = cut;
		}
	}
	return player_advance(reel->player, to - from, unseen);
}

bool reel_advance(struct reel *reel, int64_t frame, int64_t first) {
	struct frame_rate rate = reel->options->rate;
	int64_t now = frame_time(rate, frame);
	bool going = advance(reel, reel->time, now, frame < first ? frame_time(rate, first) - now : 0);
	/* Or the driver would be handed all of a long --start at once. */
	if (now / NS_PER_SECOND != reel->time / NS_PER_SECOND) {
		glFinish();
	}
	reel->time = now;
	return going;
}

bool reel_take(struct reel *reel, struct frame *frame) {
	player_present(reel->player, reel->target.framebuffer);
	*frame = (struct frame){reel->pixels, reel->target.width, reel->target.height};
	return render_target_read(&reel->target, reel->pixels);
}

void reel_finish(struct reel *reel) {
	player_destroy(reel->player);
	free(reel->pixels);
	if (reel->target.framebuffer) {
		render_target_finish(&reel->target, reel->gpu);
	}
	gpu_destroy(reel->gpu);
	*reel = (struct reel){0};
}
