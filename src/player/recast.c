#define LOG_MODULE "quality"
#include "player/recast.h"

#include "base/clock.h"
#include "base/log.h"
#include "player/stage.h"

#define FADE_SECONDS 4.0
#define HURRIED_FADE_SECONDS 0.4
/* With less than this to play, the free deck is better used for what comes next. */
#define REMAINING_MIN (8 * NS_PER_SECOND)
#define RETRY_DELAY (30 * NS_PER_SECOND)

bool recast_prepare(struct stage *stage) {
	if (stage->recast.fading) {
		return true;
	}
	struct loader *loader = &stage->loader;
	const struct sequencer_view *view = &stage->view;
	struct deck *copy = stage->incoming;
	bool begun = deck_holds(copy, &view->current);
	if (!loader->governor || stage->rest > 0 || view->remaining < REMAINING_MIN ||
		!(begun || governor_wants_recast(loader->governor, view->remaining))) {
		return false;
	}
	double from = stage->current->power;
	enum load_state state = loader_work(loader, copy, &view->current, begun && copy->power < from);
	if (state == LOAD_FAILED) {
		stage->rest = RETRY_DELAY;
	} else if (state == LOAD_READY) {
		log_info("%s goes from %u agents at %dx%d to %u at %dx%d",
			view->current.entry->preset->name, stage->current->sim->agents,
			stage->current->canvas.width, stage->current->canvas.height, copy->sim->agents,
			copy->canvas.width, copy->canvas.height);
		governor_recast(loader->governor, from, copy->power);
		deck_take_age(copy, stage->current);
		stage->recast.fading = true;
		stage->recast.progress = 0;
	}
	return true;
}

void recast_advance(struct stage *stage, int64_t elapsed) {
	if (!stage->recast.fading) {
		return;
	}
	struct sequencer_view view = sequencer_view(stage->sequencer);
	stage->recast.progress +=
		ns_to_seconds(elapsed) / (view.waiting ? HURRIED_FADE_SECONDS : FADE_SECONDS);
	/* The show can move on without asking only while nobody sees it. */
	if (stage->recast.progress >= 1 || view.fading || !deck_holds(stage->current, &view.current)) {
		struct deck *old = stage->current;
		stage->current = stage->incoming;
		stage->incoming = old;
		old->cue.serial = SERIAL_OF_NO_CUE;
		stage->recast.fading = false;
	}
}
