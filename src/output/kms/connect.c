#include "output/kms/connect.h"

#include <stdio.h>

#include "output/kms/flip.h"
#include "output/kms/plan.h"
#include "output/kms/plan_apply.h"

void connect_close(struct kms *kms) {
	output_detach(&kms->output);
	flip_stop(kms);
	for (int i = 0; i < SCREENS_MAX; i++) {
		swapchain_finish(&kms->screens[i].swapchain);
		kms->screens[i] = (struct screen){0};
	}
	kms_context_finish(&kms->context);
	card_close(&kms->card);
	kms->output.info.gpu = NULL;
	kms->api = NULL;
	kms->dark = false;
	kms->cadence = (struct cadence){0};
}

/*
 * Describes the problem in terms of an empty connector, if there is one, since that is worth
 * waiting for. Also opens its card.
 */
static void watch_empty_port(struct kms *kms, const struct display_request *request,
	const struct port_list *all_ports, struct problem *problem) {
	const struct port *empty = NULL;
	int index = 0;
	for (int i = 0; i < request->count && !empty; i++) {
		empty = choose_any_port(
			all_ports->ports, all_ports->count, request_config(request, i).connector);
		index = empty ? i : 0;
	}
	struct display_config config = request_config(request, index);
	port_list_describe(all_ports, &config, problem);
	if (empty && kms->card.fd < 0) {
		card_open(&kms->card, empty, problem);
	}
}

/*
 * Fills `all_ports`, and finds each screen's port in it. Returns true if we are master of their
 * card.
 */
static bool claim_ports(struct kms *kms, const struct display_request *request,
	struct port_list *all_ports, const struct port *ports[SCREENS_MAX], struct problem *problem) {
	bool holding = kms->card.fd >= 0;
	if (holding) {
		card_take_master(&kms->card, NULL);
	}
	port_list_init_holding(all_ports, request_config(request, 0).card, kms->card.fd);
	const struct port *port =
		request_find_ports(request, all_ports->ports, all_ports->count, ports);
	if (!port) {
		watch_empty_port(kms, request, all_ports, problem);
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
	struct port_list all_ports;
	const struct port *ports[SCREENS_MAX];
	bool found = claim_ports(kms, &kms->wanted, &all_ports, ports, problem);
	port_list_finish(&all_ports);
	return found;
}

/* Looks only at `card`, unless that is NULL. */
static bool try_request(struct kms *kms, const struct display_request *request, const char *card,
	struct problem *problem) {
	struct display_request narrowed = *request;
	if (card) {
		snprintf(narrowed.card, sizeof(narrowed.card), "%s", card);
	}
	struct port_list all_ports;
	const struct port *ports[SCREENS_MAX];
	struct display_plan plan;
	bool planned = claim_ports(kms, &narrowed, &all_ports, ports, problem) &&
		plan_make(&plan, kms, request, &all_ports, ports, problem);
	if (planned) {
		plan_apply(kms, &plan);
	}
	port_list_finish(&all_ports);
	return planned;
}

bool connect_display(struct kms *kms, struct problem *problem) {
	problem_set(problem, PROBLEM_BROKEN, "cannot use the display");
	if (try_request(kms, &kms->wanted, NULL, problem)) {
		return true;
	}
	struct problem other = *problem;
	bool kept = !request_same(&kms->wanted, &kms->last_good) &&
		try_request(kms, &kms->last_good, NULL, &other);
	/* If a better display has turned up on a card that another program holds, stay on our card. */
	if (!kept && other.kind == PROBLEM_BUSY && kms->card.master && kms->api) {
		kept = try_request(kms, &kms->last_good, kms->card.path, &other);
	}
	/* With no picture to keep, any mode is better than none. */
	if (!kept && other.kind != PROBLEM_BUSY &&
		request_changes_any_mode(&kms->wanted, &kms->last_good)) {
		kms->last_good = kms->wanted;
		return try_request(kms, &kms->wanted, NULL, problem);
	}
	if (kept) {
		char text[PROBLEM_TEXT_MAX + 64];
		snprintf(text, sizeof(text), "keeping the picture as it is: %s", problem->text);
		kms_report(kms, LOG_LEVEL_WARNING, text);
	}
	return kept;
}
