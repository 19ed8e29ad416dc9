#define LOG_MODULE "player"
#include "player/player.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/maths.h"
#include "player/loader.h"

/* Enough for 24 Hz. A live frame that took longer slows the piece, or the next would be later
 * still. */
#define LIVE_STEPS_MAX 3
/* How long a live show rests after a preset fails to load, which also keeps the log short. */
#define RETRY_DELAY (5 * NS_PER_SECOND)

struct player {
	const struct show *show;
	bool live, presented;
	struct sequencer *sequencer;
	struct control *control;
	struct loader loader;
	struct presenter presenter;
	struct deck decks[2];
	struct deck *current, *incoming;
	struct sequencer_view view;
	int64_t rest; /* ns until loading is tried again */
};

/* The size to simulate at: upright, and in a live show no more than the GPU is likely to manage. */
static void choose_size(struct deck_config *size, const struct player_config *config) {
	static const double short_side[] = {[GPU_SMALL] = 540, [GPU_MEDIUM] = 1080, [GPU_LARGE] = 2160};
	bool sideways = config->show->display.rotate % 180 != 0;
	double scale = 1;
	if (config->live) {
		scale = fmin(1, short_side[size->gpu->caps.class] / fmin(config->width, config->height));
	}
	size->width = (int)round(scale * (sideways ? config->height : config->width));
	size->height = (int)round(scale * (sideways ? config->width : config->height));
}

static void report_failure(const struct player *player, const struct cue *cue) {
	log_error(
		"cannot play preset %s%s", cue->entry->preset->name, player->live ? "; skipping it" : "");
}

static bool load_first(struct player *player) {
	for (size_t tries = player->live ? player->show->entry_count : 1; tries > 0; tries--) {
		player->view = sequencer_view(player->sequencer);
		if (loader_complete(&player->loader, player->current, &player->view.current) ==
			LOAD_READY) {
			return true;
		}
		report_failure(player, &player->view.current);
		sequencer_skip_current(player->sequencer);
	}
	return false;
}

static bool start(struct player *player, struct gpu *gpu, const struct player_config *config) {
	player->sequencer = sequencer_create(config->show, config->seed);
	player->control = player->sequencer ? control_create(config->show, player->sequencer) : NULL;
	if (!player->control) {
		log_errno("cannot start the show");
		return false;
	}
	struct deck_config decks = {.gpu = gpu, .control = player->control};
	choose_size(&decks, config);
	loader_init(&player->loader, &decks, config->live);

	gpu->failed = false;
	presenter_init(
		&player->presenter, gpu, config->width, config->height, config->show->display.rotate);
	if (gpu->failed || !load_first(player)) {
		return false;
	}
	if (player->live) {
		loader_rehearse(&player->loader, config->show);
	}
	return true;
}

struct player *player_create(struct gpu *gpu, const struct player_config *config) {
	struct player *player = calloc(1, sizeof(*player));
	if (!player) {
		log_errno("cannot start the show");
		return NULL;
	}
	player->show = config->show;
	player->live = config->live;
	player->current = &player->decks[0];
	player->incoming = &player->decks[1];
	if (!start(player, gpu, config)) {
		player_destroy(player);
		return NULL;
	}
	return player;
}

void player_destroy(struct player *player) {
	if (!player) {
		return;
	}
	deck_unload(&player->decks[0]);
	deck_unload(&player->decks[1]);
	loader_finish(&player->loader);
	control_destroy(player->control);
	sequencer_destroy(player->sequencer);
	free(player);
}

struct event_sink player_sink(struct player *player) {
	return control_sink(player->control);
}

struct player_status player_status(const struct player *player) {
	const struct sequencer_view *view = &player->view;
	return (struct player_status){
		.preset = view->current.entry->preset->name,
		.incoming = view->fading ? view->incoming.entry->preset->name : NULL,
		.held = view->held,
		.quit = control_quit_requested(player->control),
	};
}

/* A morph between presets that cannot share agents is played as a crossfade. */
static bool morphs(const struct player *player) {
	return player->view.current.entry->transition == TRANSITION_MORPH &&
		deck_can_morph(player->current, player->view.incoming.entry->preset);
}

static enum load_state prepare_live(struct player *player, int64_t elapsed) {
	const struct sequencer_view *view = &player->view;
	if (player->rest > 0) {
		player->rest -= elapsed;
		return LOAD_BUSY;
	}
	/* A show of one entry may never need its second deck. */
	if (player->show->entry_count == 1 && !view->waiting) {
		return LOAD_BUSY;
	}
	enum load_state state =
		loader_work(&player->loader, player->incoming, &view->incoming, view->waiting);
	if (state == LOAD_FAILED) {
		report_failure(player, &view->incoming);
		sequencer_skip_incoming(player->sequencer);
		player->rest = RETRY_DELAY;
	}
	return state;
}

/* Offline there are no frames to stall, so a cue counts as ready and is loaded when it is needed.
 */
static uint64_t ready_serial(struct player *player, int64_t elapsed) {
	bool ready = !player->live || player->view.fading || morphs(player) ||
		prepare_live(player, elapsed) == LOAD_READY;
	return ready ? player->view.incoming.serial : 0;
}

static bool complete_incoming(struct player *player, const struct cue *cue) {
	if (loader_complete(&player->loader, player->incoming, cue) != LOAD_READY) {
		report_failure(player, cue);
		return false;
	}
	return true;
}

/* Makes the decks hold what the sequencer now shows. */
static bool follow_sequencer(struct player *player) {
	struct sequencer_view view = sequencer_view(player->sequencer);
	if (view.current.serial != player->current->cue.serial) {
		if (morphs(player)) {
			deck_morph(player->current, &view.current, 1);
		} else if (complete_incoming(player, &view.current)) {
			struct deck *old = player->current;
			player->current = player->incoming;
			player->incoming = old;
			deck_unload(old);
		} else {
			return false;
		}
	}
	player->view = view;
	if (view.fading && morphs(player)) {
		deck_morph(player->current, &view.incoming, fmin(ease(view.progress), 0.999999));
		return true;
	}
	return !view.fading || complete_incoming(player, &view.incoming);
}

static bool both_decks_play(const struct player *player) {
	return player->view.fading && !player->current->morph.cue.serial;
}

bool player_advance(struct player *player, int64_t elapsed, int64_t unseen) {
	/* Commands since the last frame may have changed what comes next. */
	player->view = sequencer_view(player->sequencer);
	sequencer_advance(player->sequencer, elapsed, ready_serial(player, elapsed));
	control_advance(player->control, elapsed);
	if (!follow_sequencer(player)) {
		return false;
	}
	struct deck *decks[] = {player->current, player->incoming};
	for (int i = 0; i < (both_decks_play(player) ? 2 : 1); i++) {
		deck_advance(decks[i], elapsed, player->live ? LIVE_STEPS_MAX : INT64_MAX);
		deck_draw(decks[i], unseen);
	}
	return true;
}

static struct composition compose(const struct player *player) {
	struct composition one = {.layers = {deck_layer(player->current)}, .layer_count = 1};
	if (!both_decks_play(player)) {
		return one;
	}
	double progress = player->view.progress;
	enum transition transition = player->view.current.entry->transition;
	if (transition == TRANSITION_BLACK) {
		one.layers[0] = deck_layer(progress < 0.5 ? player->current : player->incoming);
		/* Squared, because the eye sees about the square root of the light. */
		one.layers[0].brightness *= pow(ease(fabs(2 * progress - 1)), 2);
		return one;
	}
	return (struct composition){
		.layers = {one.layers[0], deck_layer(player->incoming)},
		.layer_count = 2,
		.progress = transition == TRANSITION_DISSOLVE ? progress : ease(progress),
		.dissolve = transition == TRANSITION_DISSOLVE,
	};
}

void player_present(struct player *player, GLuint framebuffer) {
	struct composition composition = compose(player);
	/* As loader_rehearse, for the pass that mixes two decks. Its code depends on the framebuffer.
	 */
	if (player->live && !player->presented) {
		struct layer layer = composition.layers[0];
		struct composition both = {.layers = {layer, layer}, .layer_count = 2};
		presenter_draw(&player->presenter, &both, framebuffer);
	}
	player->presented = true;
	presenter_draw(&player->presenter, &composition, framebuffer);
}

bool player_dump(struct player *player, FILE *file) {
	return sim_dump(player->current->sim, file);
}
