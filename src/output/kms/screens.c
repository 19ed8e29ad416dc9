/* The displays that are in use: taking them up, letting them go, and telling the listener. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "output/kms/plan.h"

struct routes screens_others_on(const struct kms *kms, const struct screen *screen) {
	struct routes routes = {0};
	for (const struct screen *other = kms->screens; other < kms->screens + SCREENS_MAX; other++) {
		if (other != screen && other->on) {
			routes.items[routes.count++] = &other->route;
		}
	}
	return routes;
}

struct lane *screen_lane(struct kms *kms, const struct screen *screen) {
	return &kms->cadence.lanes[screen - kms->screens];
}

void screen_release(struct kms *kms, struct screen *screen) {
	/* Given the mode that it has, the kernel would do nothing, though the display is another. */
	flip_switch_off_screen(kms, screen);
	swapchain_finish(&screen->swapchain);
	*screen_lane(kms, screen) = (struct lane){0};
	if (kms->pacing == screen - kms->screens) {
		kms->pacing = -1;
	}
	*screen = (struct screen){0};
}

void screens_publish(struct kms *kms) {
	struct output_info *info = &kms->output.info;
	for (int i = 0; i < SCREENS_MAX; i++) {
		info->screens[i].size = info->screens[i].drawn = (struct screen_size){0};
	}
	int leader = cadence_leader(&kms->cadence);
	info->scales = true;
	for (int i = 0; i < SCREENS_MAX; i++) {
		const struct screen *screen = &kms->screens[i];
		if (!screen->api) {
			continue;
		}
		struct output_screen *told = &info->screens[screen->index];
		told->size = route_size(&screen->route);
		told->drawn = screen->swapchain.shown.buffer ? screen->swapchain.shown.drawn : told->size;
		info->scales &= !screen->scaler_refused;
		told->orientation = screen->route.orientation;
		told->period = kms->cadence.lanes[i].period;
		memcpy(told->name, screen->route.name, sizeof(told->name));
		if (i == leader) {
			info->width = told->size.width;
			info->height = told->size.height;
			info->period = told->period;
			memcpy(info->name, told->name, sizeof(info->name));
		}
	}
}

/* The log's own memory is of one message, and two dark screens would take turns in it. */
void screens_explain(struct kms *kms, int index, const struct problem *problem) {
	struct output_screen *told = &kms->output.info.screens[index];
	char why[sizeof(told->why)] = "", text[PROBLEM_TEXT_MAX + 32];
	if (problem) {
		problem_summarise(problem, why, sizeof(why));
		snprintf(text, sizeof(text), "going on without one screen: %s", problem->text);
	} else {
		snprintf(text, sizeof(text), "the picture is on %s", told->name);
	}
	if (strcmp(why, told->why) != 0) {
		memcpy(told->why, why, sizeof(why));
		kms_report(kms, problem ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO, text);
	}
}

static void report_reduced_mode(
	struct kms *kms, const struct step *step, struct display_config config) {
	config.pixels_max = 0;
	const drmModeModeInfo *full = choose_mode(step->port->connector, &config, INFINITY);
	const drmModeModeInfo *mode = &step->route.mode;
	if (full && full->hdisplay * full->vdisplay > mode->hdisplay * mode->vdisplay) {
		char text[128];
		snprintf(text, sizeof(text), "%s plays at %ux%u, because %ux%u is too much for this GPU",
			step->port->name, mode->hdisplay, mode->vdisplay, full->hdisplay, full->vdisplay);
		kms_report(kms, LOG_LEVEL_INFO, text);
	}
}

static void warn_of_compromises(struct kms *kms, const struct plan *plan, int index) {
	const struct step *step = &plan->steps[index];
	struct display_config config = request_config(plan->request, index);
	struct problem lack;
	if (!route_has_mode(step->port, &config, &lack)) {
		char text[PROBLEM_TEXT_MAX + 32];
		snprintf(text, sizeof(text), "%s. Its best is used", lack.text);
		kms_report(kms, LOG_LEVEL_WARNING, text);
	}
	if (config.rgb_range != RGB_RANGE_AUTO && !step->route.range.id) {
		problem_set(&lack, PROBLEM_MISSING,
			"%s cannot choose the RGB range of %s; set the black level in the display's own menu",
			step->port->driver, step->port->name);
		kms_report(kms, LOG_LEVEL_WARNING, lack.text);
	}
}

static bool is_kept(const struct plan *plan, const struct screen *screen) {
	for (int i = 0; i < plan->request->count; i++) {
		if (plan->steps[i].kept == screen) {
			return true;
		}
	}
	return false;
}

/* A lone screen's size is the canvas's. Several are views of a canvas that outlasts any of them. */
static void prepare_listener(struct kms *kms, const struct plan *plan) {
	struct output *output = &kms->output;
	bool any_kept = false;
	for (int i = 0; i < SCREENS_MAX; i++) {
		any_kept |= is_kept(plan, &kms->screens[i]);
	}
	int count = plan->request->count;
	struct screen_size size = route_size(&plan->steps[0].route);
	bool resized = count != output->info.screen_count ||
		(count == 1 && (size.width != output->info.width || size.height != output->info.height));
	if ((resized || !any_kept) && output->pause == OUTPUT_PLAYING) {
		output_pause(output, OUTPUT_WAITING, "changing the display's mode");
	}
	if (resized) {
		output_detach(output);
	}
}

static void keep_screen(struct kms *kms, const struct plan *plan, int index) {
	struct screen *screen = plan->steps[index].kept;
	if (plan->request->screens[index].rgb_range != kms->routed.screens[screen->index].rgb_range) {
		warn_of_compromises(kms, plan, index);
	}
	screen->index = index;
	if (screen->on && route_is_broken(&kms->card, &screen->route)) {
		kms_report(
			kms, LOG_LEVEL_WARNING, "the link to the display failed; setting the mode again");
		flip_switch_off_screen(kms, screen);
	}
}

static void add_screen(struct kms *kms, const struct plan *plan, int index) {
	const struct step *step = &plan->steps[index];
	struct screen *screen = kms->screens;
	while (screen->api) {
		screen++;
	}
	*screen = (struct screen){
		.index = index,
		.route = step->route,
		.swapchain = step->swapchain,
		.api = step->api,
		.scaler_refused = !step->swapchain.scales,
	};
	screen_lane(kms, screen)->period = seconds_to_ns(1 / mode_refresh(&step->route.mode));
	report_reduced_mode(kms, step, request_config(plan->request, index));
	warn_of_compromises(kms, plan, index);
}

static void name_screens(struct kms *kms, const struct request *request) {
	struct output_info *info = &kms->output.info;
	info->screen_count = request->count;
	for (int i = 0; i < SCREENS_MAX; i++) {
		struct output_screen *told = &info->screens[i];
		if (strcasecmp(request->screens[i].connector, kms->routed.screens[i].connector) != 0) {
			*told = (struct output_screen){0};
		}
		snprintf(told->name, sizeof(told->name), "%.*s", (int)sizeof(told->name) - 1,
			request->screens[i].connector);
	}
}

void screens_adopt(struct kms *kms, const struct plan *plan) {
	const struct request *request = plan->request;
	prepare_listener(kms, plan);
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		if (screen->api && !is_kept(plan, screen)) {
			screen_release(kms, screen);
		}
	}
	for (int i = 0; i < request->count; i++) {
		if (plan->steps[i].kept) {
			keep_screen(kms, plan, i);
		} else if (plan->steps[i].port) {
			add_screen(kms, plan, i);
		}
	}
	name_screens(kms, request);
	kms->routed = *request;
	kms->output.info.gpu = kms->surface.gpu;
	screens_publish(kms);
	for (int i = 0; i < request->count; i++) {
		if (!plan->steps[i].port) {
			screens_explain(kms, i, &plan->steps[i].problem);
		}
	}
}
