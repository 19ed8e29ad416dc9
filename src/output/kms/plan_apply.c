#include "output/kms/plan_apply.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "base/clock.h"
#include "output/kms/screens.h"

static void report_reduced_mode(
	struct kms *kms, const struct screen_plan *planned, struct display_config config) {
	config.pixels_max = 0;
	const drmModeModeInfo *full = choose_mode(planned->port->connector, &config, INFINITY);
	const drmModeModeInfo *mode = &planned->pipeline.mode;
	if (full && full->hdisplay * full->vdisplay > mode->hdisplay * mode->vdisplay) {
		char text[128];
		snprintf(text, sizeof(text), "%s plays at %ux%u, because %ux%u is too much for this GPU",
			planned->port->name, mode->hdisplay, mode->vdisplay, full->hdisplay, full->vdisplay);
		kms_report(kms, LOG_LEVEL_INFO, text);
	}
}

static void warn_of_compromises(struct kms *kms, const struct display_plan *plan, int index) {
	const struct screen_plan *planned = &plan->screens[index];
	struct display_config config = request_config(plan->request, index);
	struct problem lack;
	if (!pipeline_has_mode(planned->port, &config, &lack)) {
		char text[PROBLEM_TEXT_MAX + 32];
		snprintf(text, sizeof(text), "%s. Its best is used", lack.text);
		kms_report(kms, LOG_LEVEL_WARNING, text);
	}
	if (config.rgb_range != RGB_RANGE_AUTO && !planned->pipeline.range.id) {
		problem_set(&lack, PROBLEM_MISSING,
			"%s cannot choose the RGB range of %s; set the black level in the display's own menu",
			planned->port->driver, planned->port->name);
		kms_report(kms, LOG_LEVEL_WARNING, lack.text);
	}
}

static bool is_kept(const struct display_plan *plan, const struct screen *screen) {
	for (int i = 0; i < plan->request->count; i++) {
		if (plan->screens[i].kept == screen) {
			return true;
		}
	}
	return false;
}

/*
 * Pauses or detaches the listener if the plan needs it. With one screen, the wall has that screen's
 * size. With several, the wall keeps its size whichever of them come and go.
 */
static void prepare_listener(struct kms *kms, const struct display_plan *plan) {
	struct output *output = &kms->output;
	bool any_kept = false;
	for (int i = 0; i < SCREENS_MAX; i++) {
		any_kept |= is_kept(plan, &kms->screens[i]);
	}
	int count = plan->request->count;
	struct screen_size size = pipeline_size(&plan->screens[0].pipeline);
	bool resized = count != output->info.screen_count ||
		(count == 1 && (size.width != output->info.width || size.height != output->info.height));
	if ((resized || !any_kept) && output->pause == OUTPUT_PLAYING) {
		output_pause(output, OUTPUT_WAITING, "changing the display's mode");
	}
	if (resized) {
		output_detach(output);
	}
}

static void keep_screen(struct kms *kms, const struct display_plan *plan, int index) {
	struct screen *screen = plan->screens[index].kept;
	if (plan->request->screens[index].rgb_range != kms->current.screens[screen->index].rgb_range) {
		warn_of_compromises(kms, plan, index);
	}
	screen->index = index;
	if (screen->on && pipeline_is_broken(&kms->card, &screen->pipeline)) {
		kms_report(
			kms, LOG_LEVEL_WARNING, "the link to the display failed; setting the mode again");
		screen_switch_off(kms, screen);
	}
}

static void add_screen(struct kms *kms, const struct display_plan *plan, int index) {
	const struct screen_plan *planned = &plan->screens[index];
	struct screen *screen = kms->screens;
	while (screen->api) {
		screen++;
	}
	*screen = (struct screen){
		.index = index,
		.pipeline = planned->pipeline,
		.swapchain = planned->swapchain,
		.api = planned->api,
		.scaler_refused = !planned->swapchain.scales,
	};
	screen_queue(kms, screen)->period = seconds_to_ns(1 / mode_refresh(&planned->pipeline.mode));
	report_reduced_mode(kms, planned, request_config(plan->request, index));
	warn_of_compromises(kms, plan, index);
}

static void name_screens(struct kms *kms, const struct display_request *request) {
	struct output_info *info = &kms->output.info;
	info->screen_count = request->count;
	for (int i = 0; i < SCREENS_MAX; i++) {
		struct output_screen *published = &info->screens[i];
		if (strcasecmp(request->screens[i].connector, kms->current.screens[i].connector) != 0) {
			*published = (struct output_screen){0};
		}
		snprintf(published->name, sizeof(published->name), "%.*s", (int)sizeof(published->name) - 1,
			request->screens[i].connector);
	}
}

void plan_apply(struct kms *kms, const struct display_plan *plan) {
	const struct display_request *request = plan->request;
	prepare_listener(kms, plan);
	for (struct screen *screen = kms->screens; screen < kms->screens + SCREENS_MAX; screen++) {
		if (screen->api && !is_kept(plan, screen)) {
			screen_release(kms, screen);
		}
	}
	for (int i = 0; i < request->count; i++) {
		if (plan->screens[i].kept) {
			keep_screen(kms, plan, i);
		} else if (plan->screens[i].port) {
			add_screen(kms, plan, i);
		}
	}
	name_screens(kms, request);
	kms->current = *request;
	kms->output.info.gpu = kms->context.gpu;
	screens_publish(kms);
	for (int i = 0; i < request->count; i++) {
		if (!plan->screens[i].port) {
			screens_report(kms, i, &plan->screens[i].problem);
		}
	}
}
