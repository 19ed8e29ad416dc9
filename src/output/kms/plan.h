/* Works out and tests how a display request would be met, without changing any screen. */
#pragma once

#include "output/kms/port_list.h"
#include "output/kms/state.h"

/* The plan for one screen of the request. */
struct screen_plan {
	const struct port *port; /* NULL if it must stay dark, for `problem` */
	struct problem problem;
	struct pipeline pipeline;
	struct screen *kept; /* the slot that already has this pipeline; if NULL, these are new: */
	struct swapchain swapchain;
	const struct kms_api *api;
};

struct display_plan {
	const struct display_request *request;
	struct screen_plan screens[SCREENS_MAX];
};

/*
 * `ports` come from request_find_ports, and we must be master of their card. Returns false if no
 * screen can be lit, or if an edited playlist asks a lit screen for what it cannot do. Otherwise
 * the caller must pass the plan to plan_apply.
 */
bool plan_make(struct display_plan *plan, struct kms *kms, const struct display_request *request,
	const struct port_list *all_ports, const struct port *const ports[SCREENS_MAX],
	struct problem *problem);
