#define LOG_MODULE "player"
#include "player/player.h"

#include <limits.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/maths.h"
#include "player/precompile.h"
#include "player/stage.h"

/* Seconds. The light returns quickly, since a dark screen looks like a fault. */
#define FADE_OUT 3.0
#define FADE_IN 0.8
/* A frame that had to load a preset is long, and must not use up the fade in. */
#define FADE_STEP_MAX 0.25
/* The canvas is stretched by up to this share, so that a gap can be tuned while the show runs. */
#define STRETCH_MAX 0.05
/* What `render` uses too, so that it shows the same order. */
#define SHARED_SEED 1

struct player {
	const struct show *show;
	bool live;
	double power;
	struct governor *governor;
	const struct hangs *hangs;
	struct progress_listener progress;
	struct sequencer *sequencer;
	struct control *control;
	uint64_t own_seed, shared_seed;
	int64_t (*clock)(void);
	struct sync sync;
	struct stage_config config; /* its gpu is NULL while detached */
	struct stage stage;
	struct wall wall;
	bool lit;
	double light; /* 0..1, on its way to `lit` */
	bool limiting; /* the flash limiter has lately acted */
	int64_t unpresented; /* ns */
	struct composition composition; /* of the last frame presented */
};

static uint64_t seed_for(const struct player *player, const struct show *show) {
	return show->sync ? player->shared_seed : player->own_seed;
}

/* Moves the desk on, and tells the sequencer what the clock asks of it. */
static void advance_control(struct player *player, int64_t elapsed) {
	control_advance(player->control, elapsed);
	if (player->clock) {
		sync_follow(&player->sync, player->sequencer, player->clock(), elapsed);
		struct sync_view sync = player_sync(player);
		control_keep_time(player->control, &sync, elapsed);
	}
}

struct player *player_create(const struct player_config *config) {
	struct player *player = calloc(1, sizeof(*player));
	if (player) {
		player->show = config->show;
		player->live = config->live;
		player->power = config->power;
		player->governor = config->governor;
		player->hangs = config->hangs;
		player->progress = config->progress;
		player->wall.wanted = config->screen - 1;
		wall_arrange(&player->wall, &config->show->display, INT_MAX);
		player->lit = true;
		player->light = 1;
		player->own_seed = config->seed;
		player->shared_seed = config->seed_is_random ? SHARED_SEED : config->seed;
		player->clock = config->clock;
		player->sequencer = sequencer_create(config->show, seed_for(player, config->show));
	}
	if (player && player->sequencer) {
		sync_start(&player->sync, player->sequencer, player->clock ? player->clock() : 0);
		player->control = control_create(config->show, player->sequencer);
	}
	if (!player || !player->control) {
		log_errno("cannot start the show");
		player_destroy(player);
		return NULL;
	}
	return player;
}

void player_destroy(struct player *player) {
	if (player) {
		player_detach(player);
		control_destroy(player->control);
		sequencer_destroy(player->sequencer);
		free(player);
	}
}

struct sequencer *player_sequencer(struct player *player) {
	return player->sequencer;
}

struct control *player_control(struct player *player) {
	return player->control;
}

struct sync_view player_sync(const struct player *player) {
	return sync_view(&player->sync, player->sequencer);
}

const struct preset *player_preset(const struct player *player) {
	return sequencer_view(player->sequencer).current.entry->preset;
}

const struct preset *player_newest_preset(const struct player *player) {
	struct sequencer_view view = sequencer_view(player->sequencer);
	const struct deck *other = player->config.gpu ? player->stage.incoming : NULL;
	bool warming_up = other && deck_holds(other, &view.incoming) && !other->settled;
	return (view.fading || warming_up ? view.incoming : view.current).entry->preset;
}

struct wall *player_wall(struct player *player) {
	return &player->wall;
}

static bool attach(struct player *player, struct gpu *gpu) {
	const struct layout *layout = &player->wall.layout;
	wall_arrange(&player->wall, &player->show->display, gpu->caps.texture_side);
	player->config = (struct stage_config){
		.gpu = gpu,
		.sequencer = player->sequencer,
		.control = player->control,
		.width = layout->width,
		.height = layout->height,
		.live = player->live,
		.power = player->power,
		.governor = player->governor,
		.hangs = player->hangs,
		.progress = player->progress,
	};
	if (!stage_init(&player->stage, &player->config) || !stage_set_layout(&player->stage, layout)) {
		player_detach(player);
		return false;
	}
	return true;
}

bool player_attach(struct player *player, struct gpu *gpu, int width, int height) {
	player->wall.only = (struct screen_size){width, height};
	return attach(player, gpu);
}

bool player_attach_screens(
	struct player *player, struct gpu *gpu, const struct screen_size sizes[SCREENS_MAX]) {
	player->wall.only = (struct screen_size){0};
	wall_set_sizes(&player->wall, sizes);
	return attach(player, gpu);
}

static bool rearrange(struct player *player) {
	struct stage_config old = player->config;
	const struct layout *layout = &player->wall.layout;
	wall_arrange(
		&player->wall, &player->show->display, old.gpu ? old.gpu->caps.texture_side : INT_MAX);
	if (!old.gpu) {
		return true;
	}
	double stretch = (double)layout->width * old.height / layout->height / old.width;
	if (fabs(log(stretch)) <= STRETCH_MAX) {
		/* A show without its mask is better than none. */
		return stage_set_layout(&player->stage, layout) || player->live;
	}
	player_detach(player);
	return attach(player, old.gpu);
}

bool player_set_screens(struct player *player, const struct screen_size sizes[SCREENS_MAX]) {
	return !wall_set_sizes(&player->wall, sizes) || rearrange(player);
}

void player_detach(struct player *player) {
	if (player->config.gpu) {
		stage_finish(&player->stage);
		player->config.gpu = NULL;
	}
}

bool player_switch(struct player *player, const struct show *show, bool revision) {
	sequencer_set_seed(player->sequencer, seed_for(player, show));
	if (!sequencer_switch(player->sequencer, show, revision) ||
		!control_rebind(player->control, show)) {
		log_errno("cannot change the show");
		return false;
	}
	if (player->clock) {
		sync_switch(&player->sync, player->sequencer, revision);
	}
	player->show = show;
	if (player->config.gpu) {
		stage_revise(&player->stage);
	}
	return rearrange(player);
}

bool player_warm_up(struct player *player) {
	/* The two cues may be left from an earlier show. */
	bool other = player->show->entry_count > 1 || sequencer_view(player->sequencer).waiting;
	return stage_fill(&player->stage, player->live && other ? player->show->entry_count + 2 : 1);
}

void player_precompile(struct player *player, const struct show *show) {
	precompile(&player->stage.loader, show, player->stage.current);
}

bool player_advance(struct player *player, int64_t elapsed, int64_t unseen) {
	struct stage *stage = &player->stage;
	if (!stage->current->sim) {
		if (!player_warm_up(player)) {
			return false;
		}
		player->light = 0;
	}
	double seconds = fmin(ns_to_seconds(elapsed), FADE_STEP_MAX);
	player->light = clamp(player->light + seconds / (player->lit ? FADE_IN : -FADE_OUT), 0, 1);
	player->unpresented += elapsed;

	advance_control(player, elapsed);
	uint64_t ready = stage_ready(stage, elapsed);
	bool on_beat = control_masters(player->control)->may_change || stage->view.manual;
	sequencer_advance(player->sequencer, elapsed, on_beat ? ready : 0);
	return stage_advance(stage, elapsed, unseen);
}

void player_prepare(struct player *player, int64_t spare) {
	/* A show of one entry may never need its second deck. */
	stage_prepare(&player->stage, spare, player->show->entry_count == 1);
	glFlush();
}

void player_idle(struct player *player, int64_t elapsed) {
	player->limiting = false;
	advance_control(player, elapsed);
	sequencer_pass(player->sequencer, elapsed);
	player->light = player->lit ? player->light : 0;
	if (player->config.gpu) {
		stage_drop_stale(&player->stage);
	}
}

void player_set_lit(struct player *player, bool lit) {
	player->lit = lit;
}

bool player_is_dark(const struct player *player) {
	return !player->lit && player->light == 0;
}

bool player_is_up_to_date(const struct player *player) {
	const struct stage *stage = &player->stage;
	return player->config.gpu && !sequencer_position(player->sequencer).replaced &&
		(!stage->current->outdated || stage->resize.fading);
}

struct player_light player_light(const struct player *player) {
	const struct stage *stage = &player->stage;
	if (!player->config.gpu || !stage->current->sim || player->composition.layer_count != 1) {
		return (struct player_light){0};
	}
	return (struct player_light){
		player_preset(player), stage->health, player->composition.layers[0].brightness};
}

void player_compose(struct player *player) {
	struct composition *composition = &player->composition;
	*composition = stage_compose(&player->stage);
	/* Squared, because the eye sees about the square root of the light. */
	composition->dim = 1 - pow(ease(player->light), 2) * control_masters(player->control)->light;
	composition->elapsed = player->unpresented;
	composition->limit_flashes = !player->show->display.allow_flashes;
	player->unpresented = 0;
	presenter_advance(&player->stage.presenter, composition);
	player->limiting = player->live && limiter_poll(&player->stage.presenter.limiter);
}

bool player_is_limiting(const struct player *player) {
	return player->limiting;
}

void player_present_screen(struct player *player, const struct screen_target *target) {
	const struct wall *wall = &player->wall;
	struct screen_view view = wall_view(wall, wall_resolve(wall, target->screen));
	if (wall->pattern.kind == PATTERN_NONE) {
		stage_present(&player->stage, &player->composition, &view, target);
	} else {
		pattern_draw(&player->stage.presenter.textures, &wall->pattern,
			(double)wall->layout.width / wall->layout.height, &view, target);
	}
}

void player_present(struct player *player, GLuint framebuffer) {
	struct screen_target target = wall_summary(&player->wall);
	target.framebuffer = framebuffer;
	player_compose(player);
	player_present_screen(player, &target);
}

double player_detail(const struct player *player) {
	const struct wall *wall = &player->wall;
	bool sharp = wall->pattern.kind != PATTERN_NONE;
	for (int i = 0; i < wall->layout.count; i++) {
		struct screen_view view = wall_view(wall, i);
		sharp |= view_needs_detail(&view);
	}
	double detail = sharp;
	for (int i = 0; i < player->composition.layer_count; i++) {
		detail = fmax(detail, (double)player->composition.layers[i].width / wall->layout.width);
	}
	return fmin(detail, 1);
}

struct governor_frame player_describe_frame(const struct player *player) {
	return stage_describe(&player->stage);
}

struct player_load player_load(const struct player *player) {
	const struct deck *deck = player->config.gpu ? player->stage.current : NULL;
	if (!deck || !deck->sim) {
		return (struct player_load){0};
	}
	return (struct player_load){
		deck->power, deck->sim->agents, deck->sim->width, deck->sim->height};
}

const struct probe_record *player_reduction(const struct player *player, const char *name) {
	return player->config.gpu ? probe_reduction(&player->stage.loader.probes, name) : NULL;
}

bool player_dump(struct player *player, FILE *file) {
	return sim_dump(player->stage.current->sim, file);
}

bool player_dump_mesh(struct player *player, FILE *file) {
	const struct deck *deck = player->stage.current;
	const struct sim_impl *impl = deck->sim->system->impl;
	if (!impl->dump_mesh) {
		log_error("%s has no mesh; dump its agents to a .csv file", deck->cue.entry->preset->name);
	}
	return impl->dump_mesh && impl->dump_mesh(deck->sim, file);
}
