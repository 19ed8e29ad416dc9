/* Between the output's screens and the rest: what is asked of them, and what is said of them. */
#define LOG_MODULE "play"
#include "base/json.h"
#include "base/log.h"
#include "display/layout.h"
#include "live/state.h"

/* An offscreen output has no modes to choose from, so its size is scaled down. */
static void limit_size(struct display_config *display) {
	double pixels = (double)display->width * display->height;
	if (display->pixels_max > 0 && pixels > display->pixels_max) {
		double scale = sqrt(display->pixels_max / pixels);
		display->width = scale_side(display->width, scale);
		display->height = scale_side(display->height, scale);
	}
}

struct display_config screens_wanted(struct live *live) {
	const struct live_config *config = live->config;
	struct display_config given = config->display, display = live->show->display;
	bool sized = config->width && !config->windows;
	if (sized) {
		display.width = config->width;
		display.height = config->height;
	}
	display_merge(&display, &given);
	/* A mode from the command line is for every screen. */
	if (display.screen_count > 0 && (sized || given.width)) {
		for (int i = 0; i < display.screen_count; i++) {
			struct screen_config *screen = &live->screens[i];
			*screen = display.screens[i];
			screen->width = display.width;
			screen->height = display.height;
			screen->refresh = given.width ? given.refresh : screen->refresh;
		}
		display.screens = live->screens;
	} else if (display.screen_count > 0 && (config->offscreen || config->windows)) {
		struct screen_size size = layout_natural_size(&display, config->screen - 1);
		display.width = size.width;
		display.height = size.height;
	}
	display.pixels_max = hangs_pixels_max(&live->recovery.hangs, &live->show->display);
	if (config->offscreen) {
		limit_size(&display);
	}
	return display;
}

static void find_sizes(const struct output_info *info, struct screen_size sizes[SCREENS_MAX]) {
	for (int i = 0; i < SCREENS_MAX; i++) {
		sizes[i] = info->screens[i].size;
	}
}

/* A dark screen keeps the orientation that it had. Returns whether any is new. */
static bool follow_orientations(struct live *live) {
	const struct output_info *info = output_info(live->output);
	struct wall *wall = player_wall(live->player);
	for (int i = 0; i < info->screen_count; i++) {
		const struct output_screen *screen = &info->screens[i];
		if (screen->size.width && screen->orientation != wall->orientations[i]) {
			log_info("the kernel's orientation for %s is rotate = %d, which holds unless the "
					 "playlist sets rotate",
				screen->name, screen->orientation);
			wall_set_orientation(wall, i, screen->orientation);
		}
	}
	return wall->reoriented;
}

bool screens_attach(struct live *live) {
	const struct output_info *info = output_info(live->output);
	follow_orientations(live);
	if (info->screen_count < 2) {
		log_info("%s, %dx%d at %.2f Hz, drawn by %s", info->name, info->width, info->height,
			refresh_rate(info->period), info->gpu->renderer);
		return player_attach(live->player, info->gpu, info->width, info->height);
	}
	log_info("%d screens, drawn by %s", info->screen_count, info->gpu->renderer);
	for (int i = 0; i < info->screen_count; i++) {
		const struct output_screen *screen = &info->screens[i];
		if (screen->size.width) {
			log_info("%s, %dx%d at %.2f Hz", screen->name, screen->size.width, screen->size.height,
				refresh_rate(screen->period));
		}
	}
	struct screen_size sizes[SCREENS_MAX];
	find_sizes(info, sizes);
	return player_attach_screens(live->player, info->gpu, sizes);
}

bool screens_follow(struct live *live) {
	const struct output_info *info = output_info(live->output);
	struct screen_size sizes[SCREENS_MAX];
	find_sizes(info, sizes);
	bool reoriented = follow_orientations(live);
	return (info->screen_count < 2 && !reoriented) || player_set_screens(live->player, sizes);
}

static json_t *describe_screen(const struct live *live, const struct output_screen *screen) {
	const char *problem = live->pause != OUTPUT_PLAYING ? live->pause_cause : screen->why;
	if (*problem || !screen->size.width) {
		return json_pack("{so sb so}", "name", text_to_json(screen->name), "lit", false, "problem",
			text_to_json(problem));
	}
	return json_pack("{so sb si si sf sb si si}", "name", text_to_json(screen->name), "lit", true,
		"width", screen->size.width, "height", screen->size.height, "refresh",
		refresh_rate(screen->period), "scaler", screen->drawn.height != screen->size.height,
		"drawn_width", screen->drawn.width, "drawn_height", screen->drawn.height);
}

json_t *screens_describe(const struct live *live) {
	const struct output_info *info = output_info(live->output);
	if (!live->attached || info->screen_count == 0) {
		return json_null();
	}
	json_t *screens = json_array();
	for (int i = 0; i < info->screen_count; i++) {
		json_array_append_new(screens, describe_screen(live, &info->screens[i]));
	}
	return screens;
}

const char *screens_problem(const struct live *live) {
	const struct output_info *info = output_info(live->output);
	for (int i = 0; live->pause == OUTPUT_PLAYING && i < info->screen_count; i++) {
		if (info->screens[i].why[0]) {
			return info->screens[i].why;
		}
	}
	return NULL;
}
