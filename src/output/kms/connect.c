/* From whatever cards and displays there are now to a surface that can be drawn on. */
#define LOG_MODULE "kms"
#include <stdio.h>

#include "base/clock.h"
#include "base/maths.h"
#include "output/kms/kms.h"
#include "output/kms/route.h"
#include "output/kms/survey.h"

void connect_close(struct kms *kms) {
	output_detach(&kms->output);
	flip_stop(kms);
	surface_finish(&kms->surface);
	card_close(&kms->card);
	kms->output.info.gpu = NULL;
	kms->api = NULL;
	kms->signal = SIGNAL_UNKNOWN;
}

/* Fills `survey`, and returns its best display once that one's card is ours; or NULL. */
static const struct port *claim_port(struct kms *kms, const struct display_config *config,
	struct survey *survey, struct problem *problem) {
	bool holding = kms->card.fd >= 0;
	if (holding) {
		card_take_master(&kms->card, NULL);
	}
	survey_init_holding(survey, config->card, kms->card.fd);
	const struct port *port = choose_port(survey->ports, survey->count, config->connector);
	if (!port) {
		survey_describe(survey, config, problem);
		const struct port *empty = choose_any_port(survey->ports, survey->count, config->connector);
		if (empty && !holding) {
			card_open(&kms->card, empty, problem);
		}
		return NULL;
	}
	if (holding && port->device == kms->card.device) {
		return card_take_master(&kms->card, problem) ? port : NULL;
	}
	struct card other;
	if (!card_open(&other, port, problem)) {
		return NULL;
	}
	if (kms->output.attached) {
		output_pause(&kms->output, OUTPUT_WAITING, "moving to another card");
	}
	connect_close(kms);
	kms->card = other;
	return port;
}

bool connect_card(struct kms *kms, struct problem *problem) {
	struct display_config config = request_config(&kms->wanted);
	struct survey survey;
	bool found = claim_port(kms, &config, &survey, problem) != NULL;
	survey_finish(&survey);
	return found;
}

/* On failure, the buffers of the route before are still there. */
static bool allocate(struct kms *kms, struct card *card, struct problem *problem) {
	if (!kms->surface.gpu) {
		if (!surface_init(&kms->surface, card, problem) || !flip_start(kms)) {
			surface_finish(&kms->surface);
			return false;
		}
	}
	const struct kms_api *const apis[] = {&kms_atomic, &kms_legacy};
	for (size_t i = 0; i < COUNT_OF(apis); i++) {
		if (apis[i]->enable(card) && surface_allocate(&kms->surface, card, apis[i])) {
			kms->api = apis[i];
			return true;
		}
		/* Legacy has no dry run, so it would trade a working picture for a mode known to fail. */
		if (kms->api == apis[i]) {
			break;
		}
	}
	return problem_set(problem, PROBLEM_BROKEN,
		"%s cannot show any %s buffer that the GPU draws; choose a smaller mode with --mode, and "
		"see what was tried with --verbose",
		card->path, card->mode.name);
}

static void warn_of_compromises(
	struct kms *kms, const struct port *port, const struct display_config *config) {
	struct problem lack;
	if (!route_has_mode(port, config, &lack)) {
		char text[PROBLEM_TEXT_MAX + 32];
		snprintf(text, sizeof(text), "%s. Its best is used", lack.text);
		kms_report(kms, LOG_LEVEL_WARNING, text);
	}
	if (config->rgb_range != RGB_RANGE_AUTO && !kms->card.range.id) {
		problem_set(&lack, PROBLEM_MISSING,
			"%s cannot choose the RGB range of %s; set the black level in the display's own menu",
			port->driver, port->name);
		kms_report(kms, LOG_LEVEL_WARNING, lack.text);
	}
}

static void adopt_route(struct kms *kms, const struct card *card) {
	struct output_info *info = &kms->output.info;
	if (kms->output.pause == OUTPUT_PLAYING) {
		output_pause(&kms->output, OUTPUT_WAITING, "changing the display's mode");
	}
	if (info->width != card->mode.hdisplay || info->height != card->mode.vdisplay) {
		output_detach(&kms->output);
	}
	/* Given the mode that it has, the kernel would do nothing, though the display is another. */
	if (kms->signal == SIGNAL_ON) {
		flip_switch_off(kms);
	}
	kms->card = *card;
	kms->output.framebuffer = kms->surface.canvas.framebuffer;
	info->gpu = kms->surface.gpu;
	info->width = card->mode.hdisplay;
	info->height = card->mode.vdisplay;
	info->period = seconds_to_ns(1 / mode_refresh(&card->mode));
	snprintf(info->name, sizeof(info->name), "%s", card->connector_name);
}

static bool route_to(struct kms *kms, const struct port *port, const struct request *request,
	struct problem *problem) {
	struct display_config config = request_config(request);
	/* A mode that was just typed in and is not there is a slip, not a swapped display. */
	if (!request_same_mode(request, &kms->proven) && !route_has_mode(port, &config, problem)) {
		return false;
	}
	struct card card = kms->card;
	if (!route_find(&card, port, &config, problem)) {
		return false;
	}
	bool moved = !route_same(&card, &kms->card);
	if (moved) {
		log_debug("chose %s on %s (%s)", port->name, card.path, port->driver);
		if (!allocate(kms, &card, problem)) {
			return false;
		}
		adopt_route(kms, &card);
	} else if (kms->signal == SIGNAL_ON && route_is_broken(&card)) {
		kms_report(
			kms, LOG_LEVEL_WARNING, "the link to the display failed; setting the mode again");
		flip_switch_off(kms);
	}
	if (moved || request->rgb_range != kms->routed.rgb_range) {
		warn_of_compromises(kms, port, &config);
	}
	return true;
}

/* Looks only at `card`, unless that is NULL. */
static bool try_request(
	struct kms *kms, const struct request *request, const char *card, struct problem *problem) {
	struct display_config config = request_config(request);
	config.card = card ? card : config.card;
	struct survey survey;
	const struct port *port = claim_port(kms, &config, &survey, problem);
	bool routed = port && route_to(kms, port, request, problem);
	survey_finish(&survey);
	if (routed) {
		kms->routed = *request;
	}
	return routed;
}

bool connect_display(struct kms *kms, struct problem *problem) {
	problem_set(problem, PROBLEM_BROKEN, "cannot use the display");
	if (try_request(kms, &kms->wanted, NULL, problem)) {
		return true;
	}
	struct problem other = *problem;
	bool kept =
		!request_same(&kms->wanted, &kms->proven) && try_request(kms, &kms->proven, NULL, &other);
	/* A better display that turns up on a card that another program has is not worth the dark. */
	if (!kept && other.kind == PROBLEM_BUSY && kms->card.master && kms->api) {
		kept = try_request(kms, &kms->proven, kms->card.path, &other);
	}
	/* With no picture to keep, any mode is better than none. */
	if (!kept && other.kind != PROBLEM_BUSY && !request_same_mode(&kms->wanted, &kms->proven)) {
		kms->proven = kms->wanted;
		return try_request(kms, &kms->wanted, NULL, problem);
	}
	if (kept) {
		char text[PROBLEM_TEXT_MAX + 64];
		snprintf(text, sizeof(text), "keeping the picture as it is: %s", problem->text);
		kms_report(kms, LOG_LEVEL_WARNING, text);
	}
	return kept;
}
