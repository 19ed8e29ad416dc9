/* From whatever cards and displays there are now to screens that can be drawn on. */
#include <stdio.h>

#include "output/kms/plan.h"

void connect_close(struct kms *kms) {
	output_detach(&kms->output);
	flip_stop(kms);
	for (int i = 0; i < SCREENS_MAX; i++) {
		swapchain_finish(&kms->screens[i].swapchain);
		kms->screens[i] = (struct screen){0};
	}
	surface_finish(&kms->surface);
	card_close(&kms->card);
	kms->output.info.gpu = NULL;
	kms->api = NULL;
	kms->dark = false;
	kms->cadence = (struct cadence){0};
}

/* A connector that is merely empty is worth waiting for, so it is the one that is described. */
static void watch_empty_port(struct kms *kms, const struct request *request,
	const struct survey *survey, struct problem *problem) {
	const struct port *empty = NULL;
	int index = 0;
	for (int i = 0; i < request->count && !empty; i++) {
		empty = choose_any_port(survey->ports, survey->count, request_config(request, i).connector);
		index = empty ? i : 0;
	}
	struct display_config config = request_config(request, index);
	survey_describe(survey, &config, problem);
	if (empty && kms->card.fd < 0) {
		card_open(&kms->card, empty, problem);
	}
}

/* Fills `survey`, and finds the screens' displays in it. True once their card is ours. */
static bool claim_ports(struct kms *kms, const struct request *request, struct survey *survey,
	const struct port *ports[SCREENS_MAX], struct problem *problem) {
	bool holding = kms->card.fd >= 0;
	if (holding) {
		card_take_master(&kms->card, NULL);
	}
	survey_init_holding(survey, request_config(request, 0).card, kms->card.fd);
	const struct port *port = request_find_ports(request, survey->ports, survey->count, ports);
	if (!port) {
		watch_empty_port(kms, request, survey, problem);
		return false;
	}
	if (holding && port->device == kms->card.device) {
		return card_take_master(&kms->card, problem);
	}
	struct card other;
	if (!card_open(&other, port, problem)) {
		return false;
	}
	if (kms->output.attached) {
		output_pause(&kms->output, OUTPUT_WAITING, "moving to another card");
	}
	connect_close(kms);
	kms->card = other;
	return true;
}

bool connect_card(struct kms *kms, struct problem *problem) {
	struct survey survey;
	const struct port *ports[SCREENS_MAX];
	bool found = claim_ports(kms, &kms->wanted, &survey, ports, problem);
	survey_finish(&survey);
	return found;
}

/* Looks only at `card`, unless that is NULL. */
static bool try_request(
	struct kms *kms, const struct request *request, const char *card, struct problem *problem) {
	struct request narrowed = *request;
	if (card) {
		snprintf(narrowed.card, sizeof(narrowed.card), "%s", card);
	}
	struct survey survey;
	const struct port *ports[SCREENS_MAX];
	struct plan plan;
	bool routed = claim_ports(kms, &narrowed, &survey, ports, problem) &&
		plan_make(&plan, kms, request, &survey, ports, problem);
	if (routed) {
		screens_adopt(kms, &plan);
	}
	survey_finish(&survey);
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
	if (!kept && other.kind != PROBLEM_BUSY &&
		request_changes_any_mode(&kms->wanted, &kms->proven)) {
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
