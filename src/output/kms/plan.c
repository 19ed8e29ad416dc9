#define LOG_MODULE "kms"
#include "output/kms/plan.h"

#include "base/maths.h"

static struct screen *screen_on_port(struct kms *kms, const struct port *port) {
	for (int i = 0; port && i < SCREENS_MAX; i++) {
		if (kms->screens[i].route.connector == port->connector->connector_id) {
			return &kms->screens[i];
		}
	}
	return NULL;
}

static struct routes routes_held(const struct kms *kms) {
	struct routes routes = {0};
	for (int i = 0; i < SCREENS_MAX; i++) {
		const struct route *route = &kms->screens[i].route;
		if (route->connector) {
			routes.items[routes.count++] = route;
		}
	}
	return routes;
}

/* Empty connectors take part, so that a display that comes later finds a CRTC that it can use. */
static void share_crtcs(const struct plan *plan, const struct kms *kms, const struct survey *survey,
	uint32_t crtcs[SCREENS_MAX]) {
	const struct port *ports[SCREENS_MAX] = {0};
	for (int i = 0; i < plan->request->count; i++) {
		const char *name = request_config(plan->request, i).connector;
		const struct port *port = plan->steps[i].port;
		port = port ? port : choose_any_port(survey->ports, survey->count, name);
		ports[i] = port && port->device == kms->card.device ? port : NULL;
	}
	struct routes held = routes_held(kms);
	route_share_crtcs(&kms->card, ports, &held, crtcs);
}

/* What screen `index` must leave to the others: their new routes, or else their old ones. */
static struct routes routes_beside(const struct plan *plan, struct kms *kms, int index) {
	struct routes routes = {0};
	for (int i = 0; i < plan->request->count; i++) {
		const struct step *step = &plan->steps[i];
		const struct screen *screen = screen_on_port(kms, step->port);
		if (i < index && step->port) {
			routes.items[routes.count++] = &step->route;
		} else if (i > index && screen) {
			routes.items[routes.count++] = &screen->route;
		}
	}
	return routes;
}

static bool find_route(struct plan *plan, struct kms *kms, int index, uint32_t crtc) {
	struct step *step = &plan->steps[index];
	if (kms->refusals[index] >= REFUSALS_MAX) {
		return problem_set(&step->problem, PROBLEM_MISSING,
			"%s keeps refusing frames; choose a smaller mode for it, or plug it in again",
			step->port->name);
	}
	if (!crtc) {
		return problem_set(&step->problem, PROBLEM_MISSING, "%s cannot drive %s%s", kms->card.path,
			step->port->name,
			plan->request->count > 1 ? " as well; use fewer screens, or other connectors"
									 : "; choose another connector");
	}
	struct display_config config = request_config(plan->request, index);
	struct routes others = routes_beside(plan, kms, index);
	double budget = choose_pixel_budget(kms->surface.gpu->caps.power, plan->request->count);
	step->route = route_find(&kms->card, step->port, crtc, &config, budget, &others);
	struct screen *screen = screen_on_port(kms, step->port);
	step->kept = screen && route_same(&screen->route, &step->route) ? screen : NULL;
	return true;
}

/* The test has the screens that will go on playing beside it, since they share the card's
 * bandwidth. */
static bool allocate(struct plan *plan, struct kms *kms, struct step *step) {
	struct routes spared = {0};
	for (int i = 0; i < plan->request->count; i++) {
		if (plan->steps[i].kept && plan->steps[i].kept->on) {
			spared.items[spared.count++] = &plan->steps[i].route;
		}
	}
	const struct card *card = &kms->card;
	log_debug("chose %s on %s (%s)", step->port->name, card->path, step->port->driver);
	const struct kms_api *const apis[] = {&kms_atomic, &kms_legacy};
	for (size_t i = 0; i < COUNT_OF(apis); i++) {
		if (apis[i]->enable(card, &step->route) &&
			swapchain_init(&step->swapchain, &kms->surface, card, apis[i], &step->route, &spared)) {
			kms->api = step->api = apis[i];
			return true;
		}
		/* Legacy has no dry run, so it would trade a working picture for a mode known to fail. */
		if (kms->api == apis[i]) {
			break;
		}
	}
	if (plan->request->count > 1) {
		return problem_set(&step->problem, PROBLEM_BROKEN,
			"%s cannot show any %s buffer on %s; give the screens smaller modes, and see what was "
			"tried with --verbose",
			card->path, step->route.mode.name, step->port->name);
	}
	return problem_set(&step->problem, PROBLEM_BROKEN,
		"%s cannot show any %s buffer that the GPU draws; choose a smaller mode with --mode, and "
		"see what was tried with --verbose",
		card->path, step->route.mode.name);
}

static bool make_context(struct kms *kms, struct problem *problem) {
	if (!kms->surface.gpu &&
		!(surface_init(&kms->surface, &kms->card, problem) && flip_start(kms))) {
		surface_finish(&kms->surface);
		return false;
	}
	return true;
}

static bool allocate_all(struct plan *plan, struct kms *kms, struct problem *problem) {
	bool edited = !request_same(plan->request, &kms->proven), any = false;
	for (int i = 0; i < plan->request->count; i++) {
		struct step *step = &plan->steps[i];
		if (step->port && !step->kept && !allocate(plan, kms, step)) {
			*problem = step->problem;
			if (edited && screen_on_port(kms, step->port)) {
				return false;
			}
			step->port = NULL;
		}
		any |= step->port != NULL;
	}
	return any;
}

bool plan_make(struct plan *plan, struct kms *kms, const struct request *request,
	const struct survey *survey, const struct port *const ports[SCREENS_MAX],
	struct problem *problem) {
	*plan = (struct plan){.request = request};
	for (int i = 0; i < request->count; i++) {
		struct display_config config = request_config(request, i);
		plan->steps[i].port = ports[i];
		if (!ports[i]) {
			survey_describe_screen(survey, &config, kms->card.path, &plan->steps[i].problem);
		} else if (request_changes_mode(request, i, &kms->proven) &&
			!route_has_mode(ports[i], &config, problem)) {
			/* A mode that was just typed in and is not there is a slip, not a swapped display. */
			return false;
		}
	}
	/* The modes depend on the GPU. */
	if (!make_context(kms, problem)) {
		return false;
	}
	uint32_t crtcs[SCREENS_MAX];
	share_crtcs(plan, kms, survey, crtcs);
	for (int i = 0; i < request->count; i++) {
		struct step *step = &plan->steps[i];
		if (step->port && !find_route(plan, kms, i, crtcs[i])) {
			*problem = step->problem;
			step->port = NULL;
		}
	}
	if (allocate_all(plan, kms, problem)) {
		return true;
	}
	for (int i = 0; i < request->count; i++) {
		swapchain_finish(&plan->steps[i].swapchain);
	}
	return false;
}
