#define LOG_MODULE "quality"
#include "player/resize.h"

#include "base/clock.h"
#include "base/log.h"
#include "player/stage.h"

#define FADE_SECONDS 4.0
#define HURRIED_FADE_SECONDS 0.4
/* With less than this to play, the free deck is better used for what comes next. */
#define REMAINING_MIN (8 * NS_PER_SECOND)
#define RETRY_DELAY (30 * NS_PER_SECOND)

static bool is_wanted(const struct stage *stage, bool begun) {
	struct governor *governor = stage->loader.governor;
	int64_t remaining = stage->view.remaining;
	if (stage->current->outdated) {
		return remaining >= seconds_to_ns(RELOAD_SECONDS);
	}
	return governor && remaining >= REMAINING_MIN &&
		(begun || governor_wants_resize(governor, remaining));
}

static void begin_fade(struct stage *stage) {
	const struct deck *old = stage->current;
	struct deck *copy = stage->incoming;
	if (!old->outdated) {
		log_info("%s goes from %u agents at %dx%d to %u at %dx%d", old->cue.entry->preset->name,
			old->sim->agents, old->canvas.width, old->canvas.height, copy->sim->agents,
			copy->canvas.width, copy->canvas.height);
		governor_resize(stage->loader.governor, old->power, copy->power);
	}
	deck_take_age(copy, old);
	stage->resize.fading = true;
	stage->resize.progress = 0;
	stage->resize.seconds = old->outdated ? RELOAD_SECONDS : FADE_SECONDS;
}

bool resize_prepare(struct stage *stage) {
	if (stage->resize.fading) {
		return true;
	}
	const struct cue *cue = &stage->view.current;
	struct deck *copy = stage->incoming;
	bool begun = deck_holds(copy, cue);
	/* A copy that a reload has overtaken is unloaded, like any other deck that is not needed. */
	if (stage->rest > 0 || (begun && copy->outdated) || !is_wanted(stage, begun)) {
		return false;
	}
	bool hurried = stage->current->outdated || (begun && copy->power < stage->current->power);
	enum load_state state = loader_work(&stage->loader, copy, cue, hurried);
	if (state == LOAD_FAILED) {
		stage->rest = RETRY_DELAY;
	} else if (state == LOAD_READY) {
		begin_fade(stage);
	}
	return true;
}

void resize_advance(struct stage *stage, int64_t elapsed) {
	if (!stage->resize.fading) {
		return;
	}
	struct sequencer_view view = sequencer_view(stage->sequencer);
	stage->resize.progress +=
		ns_to_seconds(elapsed) / (view.waiting ? HURRIED_FADE_SECONDS : stage->resize.seconds);
	/* The show can move on without asking only while nobody sees it. */
	if (stage->resize.progress >= 1 || view.fading || !deck_holds(stage->current, &view.current)) {
		struct deck *old = stage->current;
		stage->current = stage->incoming;
		stage->incoming = old;
		old->cue.serial = SERIAL_OF_NO_CUE;
		stage->resize.fading = false;
	}
}
