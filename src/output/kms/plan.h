/* How a request would be met, worked out and tried without changing what any screen shows. */
#pragma once

#include "output/kms/kms.h"
#include "output/kms/survey.h"

/* For one screen of the request. */
struct step {
	const struct port *port; /* NULL if it must stay dark, for `problem` */
	struct problem problem;
	struct route route;
	struct screen *kept; /* the place that has this very route; otherwise these two are new: */
	struct swapchain swapchain;
	const struct kms_api *api;
};

struct plan {
	const struct request *request;
	struct step steps[SCREENS_MAX];
};

/*
 * `ports` are as request_find_ports gave them, and their card is ours. False if no screen can be
 * lit, or if an edit asks of a lit one what it cannot do. Otherwise the plan must be adopted.
 */
bool plan_make(struct plan *plan, struct kms *kms, const struct request *request,
	const struct survey *survey, const struct port *const ports[SCREENS_MAX],
	struct problem *problem);

/* Takes the plan's buffers, and touches no screen whose route stays. Pauses and detaches if it
 * must. */
void screens_adopt(struct kms *kms, const struct plan *plan);
