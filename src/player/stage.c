#define LOG_MODULE "player"
#include "player/stage.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/maths.h"
#include "player/calibration.h"
#include "player/resize.h"

/* Enough for 24 Hz. A live frame that took longer slows the piece, or the next would be later
 * still. */
#define LIVE_STEPS_MAX 3
/* How long a live show rests after a preset fails to load, which also keeps the log short. */
#define RETRY_DELAY (5 * NS_PER_SECOND)
/* How many times sooner that rest ends if a fade is due. */
#define WAITING_HASTE 10
/* A prepared cue whose size has become wrong is loaded again, if it has this long to wait. */
#define RELOAD_TIME (10 * NS_PER_SECOND)

static void report_failure(const struct stage *stage, const struct cue *cue) {
	const struct preset *preset = cue->entry->preset;
	if (hangs_measure(stage->loader.config.hangs, preset) == MEASURE_SKIPPED) {
		log_warning("skipping preset %s, which has hung the player", preset->name);
	} else {
		log_error("cannot play preset %s%s", preset->name, stage->live ? "; skipping it" : "");
	}
}

bool stage_init(struct stage *stage, const struct stage_config *config) {
	*stage = (struct stage){
		.sequencer = config->sequencer,
		.live = config->live,
		.current = &stage->decks[0],
		.incoming = &stage->decks[1],
		.reseeds = control_masters(config->control)->reseeds,
		.bursts = control_masters(config->control)->bursts,
	};
	bool guess = config->live && config->power == 0;
	struct deck_config decks = {
		.gpu = config->gpu,
		.control = config->control,
		.width = config->width,
		.height = config->height,
		.power = guess ? config->gpu->caps.power : config->power,
		.hangs = config->hangs,
	};
	loader_init(&stage->loader, &decks, config->live);
	stage->loader.governor = guess ? config->governor : NULL;
	stage->loader.progress = config->progress;
	config->gpu->failed = false;
	presenter_init(&stage->presenter, config->gpu, config->width, config->height);
	return !config->gpu->failed;
}

static void empty_decks(struct stage *stage) {
	stage->resize.fading = false;
	deck_unload(stage->current);
	deck_unload(stage->incoming);
}

void stage_finish(struct stage *stage) {
	empty_decks(stage);
	loader_finish(&stage->loader);
	presenter_finish(&stage->presenter);
}

bool stage_fill(struct stage *stage, size_t tries) {
	for (; tries > 0; tries--) {
		stage->view = sequencer_view(stage->sequencer);
		calibrate(&stage->loader, stage->view.current.entry->preset);
		if (loader_complete(&stage->loader, stage->current, &stage->view.current) == LOAD_READY) {
			return true;
		}
		report_failure(stage, &stage->view.current);
		sequencer_skip_current(stage->sequencer);
	}
	return false;
}

void stage_drop_stale(struct stage *stage) {
	if (sequencer_view(stage->sequencer).current.serial != stage->current->cue.serial) {
		empty_decks(stage);
	}
}

void stage_revise(struct stage *stage) {
	struct sequencer_view view = sequencer_view(stage->sequencer);
	for (size_t i = 0; i < COUNT_OF(stage->decks); i++) {
		deck_revise(&stage->decks[i], &view.incoming);
		deck_revise(&stage->decks[i], &view.current);
	}
	stage->rest = 0;
}

/*
 * A morph between presets that cannot share agents is played as a crossfade. One that has begun is
 * finished, whatever a reload has made of its presets.
 */
static bool morphs(const struct stage *stage) {
	const struct preset *next = stage->view.incoming.entry->preset;
	return stage->current->morph.cue.serial == stage->view.incoming.serial ||
		(stage->view.transition == TRANSITION_MORPH && deck_can_morph(stage->current, next) &&
			!loader_holds_back(&stage->loader, next) &&
			!loader_holds_back(&stage->loader, stage->current->cue.entry->preset));
}

static bool is_unfit(const struct stage *stage, const struct deck *deck) {
	const struct sequencer_view *view = &stage->view;
	return !deck_holds(deck, &view->incoming) || deck->outdated ||
		(view->remaining >= RELOAD_TIME &&
			deck->power != loader_power(&stage->loader, view->incoming.entry->preset));
}

void stage_prepare(struct stage *stage, int64_t spare, bool optional) {
	for (size_t i = 0; i < COUNT_OF(stage->decks); i++) {
		if (stage->decks[i].sim) {
			sim_run_deferred(stage->decks[i].sim);
		}
	}
	/* Commands since the last frame may have changed what comes next. */
	struct sequencer_view view = sequencer_view(stage->sequencer);
	struct deck *other = stage->incoming;
	/* A cue that the sequencer has dropped may be of a show that has been freed. */
	if (other->sim && !deck_holds(other, &view.incoming) && !deck_holds(other, &view.current)) {
		other->cue.serial = SERIAL_OF_NO_CUE;
	}
	/* A smaller copy needs the other deck, so the crossfader must give that up. */
	if (probe_watch(&stage->loader, stage->decks, COUNT_OF(stage->decks)) && view.manual) {
		sequencer_let_go(stage->sequencer);
	}
	if (view.fading || view.current.serial != stage->current->cue.serial) {
		return;
	}
	stage->view = view;
	stage->loader.spare = spare;
	if (resize_prepare(stage)) {
		return;
	}
	if (stage->incoming->sim && is_unfit(stage, stage->incoming)) {
		deck_unload(stage->incoming);
	} else if (stage->rest > 0 || morphs(stage) || (optional && !view.waiting)) {
		return;
	} else if (loader_work(&stage->loader, stage->incoming, &view.incoming, view.waiting) ==
		LOAD_FAILED) {
		report_failure(stage, &view.incoming);
		sequencer_skip_incoming(stage->sequencer);
		stage->rest = RETRY_DELAY;
	}
}

/* Offline there are no frames to stall, so a cue counts as ready and is loaded when needed. */
uint64_t stage_ready(struct stage *stage, int64_t elapsed) {
	const struct sequencer_view *view = &stage->view;
	stage->view = sequencer_view(stage->sequencer);
	if (stage->rest > 0) {
		stage->rest -= view->waiting ? WAITING_HASTE * elapsed : elapsed;
	}
	bool ready = !stage->live || view->fading || morphs(stage) ||
		(deck_holds(stage->incoming, &view->incoming) && stage->incoming->settled);
	return ready && !stage->resize.fading ? view->incoming.serial : 0;
}

static bool complete_incoming(struct stage *stage, const struct cue *cue) {
	if (loader_complete(&stage->loader, stage->incoming, cue) != LOAD_READY) {
		report_failure(stage, cue);
		return false;
	}
	return true;
}

/* Makes the decks hold what the sequencer now shows. */
static bool follow_sequencer(struct stage *stage) {
	struct sequencer_view view = sequencer_view(stage->sequencer);
	if (view.current.serial != stage->current->cue.serial) {
		if (morphs(stage)) {
			deck_morph(stage->current, &view.current, 1);
		} else if (complete_incoming(stage, &view.current)) {
			struct deck *old = stage->current;
			stage->current = stage->incoming;
			stage->incoming = old;
			/* Freeing takes time, which a live show finds between frames. */
			if (!stage->live && !deck_holds(old, &view.incoming)) {
				deck_unload(old);
			}
		} else {
			return false;
		}
	}
	stage->view = view;
	if (view.fading && morphs(stage)) {
		deck_morph(stage->current, &view.incoming, fmin(ease(view.progress), 0.999999));
		return true;
	}
	return !view.fading || complete_incoming(stage, &view.incoming);
}

static bool both_decks_play(const struct stage *stage) {
	return stage->resize.fading || (stage->view.fading && !stage->current->morph.cue.serial);
}

/* The first cure is fresh agents. If the same cue ails again, the show leaves it. */
static void check_health(struct stage *stage) {
	static const char *const ailments[] = {
		[HEALTH_BLACK] = "gone blank",
		[HEALTH_FROZEN] = "stopped moving",
		[HEALTH_BROKEN] = "produced values that are not numbers",
	};
	struct deck *deck = stage->current;
	enum health health = stage->health = deck_health(deck);
	if (health == HEALTH_GOOD || stage->view.fading || stage->view.waiting ||
		stage->resize.fading) {
		return;
	}
	/* Fresh agents would be as dark, and the darkness may be meant. */
	if (health == HEALTH_DARK) {
		return;
	}
	bool again = stage->reseeded == deck->cue.serial;
	log_warning("preset %s has %s; %s", deck->cue.entry->preset->name, ailments[health],
		again ? "reseeding did not help, so skipping it" : "reseeding it");
	if (again) {
		sequencer_next(stage->sequencer);
	} else {
		stage->reseeded = deck->cue.serial;
		deck_reseed(deck, random_bits(deck->cue.seed, deck->sim->steps));
	}
}

static void play_deck(
	struct stage *stage, struct deck *deck, const struct masters *masters, int64_t elapsed) {
	if (masters->reseeds != stage->reseeds) {
		deck_reseed(deck, random_bits(deck->cue.seed, masters->reseeds));
	}
	if (masters->bursts != stage->bursts) {
		sim_burst(deck->sim);
	}
	int64_t most =
		stage->live ? LIVE_STEPS_MAX * (int64_t)ceil(fmax(1, masters->speed)) : INT64_MAX;
	deck_advance(
		deck, masters->speed == 1 ? elapsed : llround((double)elapsed * masters->speed), most);
}

bool stage_advance(struct stage *stage, int64_t elapsed, int64_t unseen) {
	const struct masters *masters = control_masters(stage->loader.config.control);
	resize_advance(stage, elapsed);
	if (!follow_sequencer(stage)) {
		return false;
	}
	if (stage->live) {
		check_health(stage);
	}
	struct deck *decks[] = {stage->current, stage->incoming};
	deck_glide(stage->current, elapsed);
	deck_glide(stage->incoming, elapsed);
	for (int i = 0; i < (both_decks_play(stage) ? 2 : 1); i++) {
		play_deck(stage, decks[i], masters, elapsed);
		deck_draw(decks[i], masters->speed < 1 ? llround((double)unseen * masters->speed) : unseen);
	}
	stage->reseeds = masters->reseeds;
	stage->bursts = masters->bursts;
	return true;
}

struct governor_frame stage_describe(const struct stage *stage) {
	const struct deck *deck = stage->current;
	struct governor_frame frame = {.mixed = stage->view.fading || stage->resize.fading};
	/* At another speed, or while it is reduced, its frames say nothing of what it usually costs. */
	if (control_masters(stage->loader.config.control)->speed == 1 &&
		hangs_measure(stage->loader.config.hangs, deck->cue.entry->preset) == MEASURE_NONE) {
		frame.preset = loader_governed(&stage->loader, deck->cue.entry->preset, deck->power);
	}
	return frame;
}

struct composition stage_compose(const struct stage *stage) {
	struct composition one = {.layers = {deck_layer(stage->current)}, .layer_count = 1};
	if (!both_decks_play(stage)) {
		return one;
	}
	bool resize = stage->resize.fading;
	double progress = resize ? stage->resize.progress : stage->view.progress;
	enum transition transition = resize ? TRANSITION_CROSSFADE : stage->view.transition;
	if (transition == TRANSITION_BLACK) {
		one.layers[0] = deck_layer(progress < 0.5 ? stage->current : stage->incoming);
		/* Squared, because the eye sees about the square root of the light. */
		one.layers[0].brightness *= pow(ease(fabs(2 * progress - 1)), 2);
		return one;
	}
	return (struct composition){
		.layers = {one.layers[0], deck_layer(stage->incoming)},
		.layer_count = 2,
		.progress = transition == TRANSITION_DISSOLVE ? progress : ease(progress),
		.dissolve = transition == TRANSITION_DISSOLVE,
	};
}

bool stage_set_layout(struct stage *stage, const struct layout *layout) {
	struct gpu *gpu = stage->loader.config.gpu;
	gpu->failed = false;
	presenter_load(&stage->presenter, layout);
	return !gpu->failed;
}

void stage_present(struct stage *stage, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target) {
	/* As in precompile.h, for one deck and for two. The pass's code depends on the framebuffer. */
	unsigned bit = 1u << (2 * screen_middle_shaping(view) + screen_has_border(view));
	/* A view that is new in mid-show has its two spread over two frames. */
	bool due = stage->presented == 0 || stage->presented & bit;
	if (stage->live && due && !(stage->precompiled & bit)) {
		stage->precompiled |= bit;
		struct composition other = *composition;
		other.layers[1] = other.layers[0];
		other.layer_count = 3 - other.layer_count;
		presenter_show(&stage->presenter, &other, view, target);
	}
	stage->presented |= bit;
	presenter_show(&stage->presenter, composition, view, target);
}
