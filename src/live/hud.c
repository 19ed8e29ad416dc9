#define LOG_MODULE "overlay"
#include "live/hud.h"

#include <linux/input-event-codes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/loop.h"
#include "base/maths.h"
#include "live/aligning.h"
#include "live/controllers.h"
#include "live/hud_panels.h"
#include "live/state.h"
#include "render/overlay.h"
#include "show/overlay.h"

/* Text is this share of the picture's short side, but no smaller than can be read. */
#define EMS_A_SIDE 54.0
#define READABLE_SIZE 11
#define FADE_SECONDS 0.2
/* Once it has come or gone it stays so this long, and so cannot be made to flash. */
#define DWELL_SECONDS 0.25

struct fade {
	bool rising;
	double level, settled;
};

/* Loads the font on a thread. */
struct font_job {
	pthread_t thread;
	bool running;
	atomic_bool done;
	int size;
	struct font *font;
};

struct hud {
	bool shown, written; /* the second is what the playlist says */
	bool has_menu;
	struct menu menu;
	struct fade panels_fade, menu_fade;
	struct font_job job;
	struct font *font;
	bool fontless_told;
	struct overlay overlay;
	bool usable, has_atlas, precompiled;
	struct draw_list list;
};

static void learn(void *data, const struct target_ref *target) {
	controllers_learn(data, target);
}

static bool is_learning(void *data) {
	return controllers_learning(data) != NULL;
}

/* A playlist's own bindings win, here as everywhere. */
static bool binds_tab(const struct show *show) {
	for (size_t i = 0; i < show->binding_count; i++) {
		const struct control_source *source = &show->bindings[i].source;
		if (source->kind == SOURCE_KEY && source->code == KEY_TAB) {
			return true;
		}
	}
	return false;
}

static void reload(struct live *live) {
	struct hud *hud = live->hud;
	const struct overlay_config *config = live->show->overlay;
	if (hud->written != config->shown) {
		hud->shown = hud->written = config->shown;
	}
	hud->has_menu = config->menu && !binds_tab(live->show);
	hud->menu.open &= hud->has_menu;
}

static bool start(struct live *live) {
	struct hud *hud = live->hud = calloc(1, sizeof(*hud));
	if (hud) {
		hud->menu.control = player_control(live->player);
		hud->menu.learner = (struct menu_learner){learn, is_learning, live};
		reload(live);
	}
	return hud != NULL;
}

static void detach(struct live *live) {
	struct hud *hud = live->hud;
	overlay_finish(&hud->overlay);
	hud->usable = hud->has_atlas = hud->precompiled = false;
}

static void finish(struct live *live) {
	struct hud *hud = live->hud;
	if (hud) {
		if (hud->job.running) {
			pthread_join(hud->job.thread, NULL);
			free(hud->job.font);
		}
		free(hud->font);
		free(hud);
		live->hud = NULL;
	}
}

/* Nobody can see the menu now. */
static void paused(struct live *live) {
	live->hud->menu.open = false;
	menu_forget_keys(&live->hud->menu);
}

static void *load_font(void *data) {
	struct font_job *job = data;
	job->font = font_load(font_paths, job->size);
	atomic_store(&job->done, true);
	return NULL;
}

/* Keeps the font at the size that suits the display, whether or not it is wanted yet. */
static void follow_size(struct hud *hud, double scale) {
	struct font_job *job = &hud->job;
	if (job->running && atomic_load(&job->done)) {
		pthread_join(job->thread, NULL);
		job->running = false;
		free(hud->font);
		hud->font = job->font;
		hud->has_atlas = false;
	}
	double plain = fmax(fmin(hud->list.width, hud->list.height) / EMS_A_SIDE, READABLE_SIZE);
	int size = (int)clamp(round(scale * plain), FONT_SIZE_MIN, FONT_SIZE_MAX);
	if (!job->running && job->size != size) {
		job->size = size;
		atomic_store(&job->done, false);
		job->running = loop_start_thread(&job->thread, load_font, job);
	}
}

static void prepare(struct live *live) {
	struct hud *hud = live->hud;
	const struct output_info *info = output_info(live->output);
	const struct wall *wall = player_wall(live->player);
	int screen = wall_main_screen(wall);
	struct legible_area area = wall_legible_area(wall, screen, screen);
	hud->list.width = area.width;
	hud->list.height = area.height;
	follow_size(hud, live->show->overlay->size);
	if (!hud->overlay.gpu) {
		hud->usable = overlay_init(&hud->overlay, info->gpu);
	}
	if (hud->usable && hud->font && !hud->has_atlas) {
		hud->usable = hud->has_atlas = overlay_set_font(&hud->overlay, hud->font);
	}
	if ((hud->shown || hud->menu.open || aligning_now(live)) && !hud->font && !hud->job.running &&
		!hud->fontless_told) {
		hud->fontless_told = true;
		log_warning("there is no font for the overlay; install fonts-dejavu-core, and restart");
	}
}

static void fade_towards(struct fade *fade, bool wanted, int64_t elapsed) {
	if (fade->rising != wanted && fade->settled <= 0) {
		fade->rising = wanted;
		fade->settled = FADE_SECONDS + DWELL_SECONDS;
	}
	double seconds = ns_to_seconds(elapsed);
	fade->settled = fmax(0, fade->settled - seconds);
	fade->level = clamp(fade->level + (fade->rising ? seconds : -seconds) / FADE_SECONDS, 0, 1);
}

static void advance(struct live *live, int64_t elapsed) {
	struct hud *hud = live->hud;
	prepare(live);
	hud->menu.open &= !aligning_now(live);
	menu_advance(&hud->menu, elapsed);
	fade_towards(&hud->panels_fade, hud->has_atlas && (hud->shown || hud->menu.open), elapsed);
	fade_towards(&hud->menu_fade, hud->has_atlas && hud->menu.open, elapsed);
}

static void draw_aligning(struct live *live, int in) {
	struct draw_list *list = &live->hud->list;
	const struct wall *wall = player_wall(live->player);
	for (int screen = 0; screen < wall->layout.count; screen++) {
		if (in == screen || in == WHOLE_WALL) {
			struct legible_area area = wall_legible_area(wall, screen, in);
			list->width = area.width;
			list->height = area.height;
			list->opacity = 1;
			list->count = 0;
			hud_draw_aligning(list, live, screen);
			overlay_draw(&live->hud->overlay, list, area.to_viewport);
		}
	}
}

static void draw(struct live *live, const struct screen_target *target) {
	struct hud *hud = live->hud;
	struct draw_list *list = &hud->list;
	const struct wall *wall = player_wall(live->player);
	int screen = wall_main_screen(wall), in = wall_resolve(wall, target->screen);
	list->font = hud->font;
	if (hud->has_atlas && aligning_now(live)) {
		draw_aligning(live, in);
		return;
	}
	if (!hud->has_atlas || (in != screen && in != WHOLE_WALL)) {
		return;
	}
	list->count = 0;
	/* A driver finishes compiling at the first draw, so that is of a clear pixel, at the start. */
	if (!hud->precompiled) {
		hud->precompiled = true;
		list->quads[list->count++] = (struct quad){.width = 1, .height = 1};
	}
	list->opacity = hud->panels_fade.level;
	if (list->opacity > 0) {
		hud_draw_panels(list, live, &hud->menu);
	}
	list->opacity = hud->menu_fade.level;
	if (list->opacity > 0) {
		hud_draw_menu(list, &hud->menu);
	}
	overlay_draw(&hud->overlay, list, wall_legible_area(wall, screen, in).to_viewport);
}

static void act(struct live *live, const struct target_ref *action) {
	live->hud->shown ^= action->index == ACTION_OVERLAY;
}

static void status(struct live *live, json_t *object) {
	const struct menu *menu = &live->hud->menu;
	char name[TARGET_NAME_MAX];
	struct menu_item item = menu_item(menu, menu_cursor(menu));
	json_object_set_new(object, "overlay", json_boolean(live->hud->shown));
	json_object_set_new(
		object, "menu", text_to_json(menu->open ? target_name(&item.target, name) : NULL));
}

const struct part hud_part = {.start = start,
	.finish = finish,
	.reload = reload,
	.paused = paused,
	.detach = detach,
	.advance = advance,
	.draw = draw,
	.act = act,
	.status = status};

bool hud_take_key(struct live *live, const struct event *event) {
	struct hud *hud = live->hud;
	if (hud && event->kind == EVENT_LOST) {
		menu_forget_keys(&hud->menu);
	}
	if (!hud || event->kind != EVENT_KEY) {
		return false;
	}
	/* A menu that cannot be seen does not open. */
	bool offered = hud->has_menu && hud->has_atlas && live->pause == OUTPUT_PLAYING;
	return (offered || event->value == 0) && menu_key(&hud->menu, event->code, event->value != 0);
}

bool hud_is_drawn(const struct live *live) {
	return live->hud &&
		(aligning_now(live) || live->hud->panels_fade.level > 0 || live->hud->menu_fade.level > 0);
}

bool hud_is_shown(const struct live *live) {
	return live->hud && live->hud->shown;
}
