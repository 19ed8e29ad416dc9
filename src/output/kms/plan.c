#define LOG_MODULE "kms"
#include "output/kms/plan.h"

#include "base/maths.h"
#include "output/kms/flip.h"

static struct screen *screen_on_port(struct kms *kms, const struct port *port) {
	for (int i = 0; port && i < SCREENS_MAX; i++) {
		if (kms->screens[i].pipeline.connector == port->connector->connector_id) {
			return &kms->screens[i];
		}
	}
	return NULL;
}

static struct pipelines pipelines_held(const struct kms *kms) {
	struct pipelines pipelines = {0};
	for (int i = 0; i < SCREENS_MAX; i++) {
		const struct pipeline *pipeline = &kms->screens[i].pipeline;
		if (pipeline->connector) {
			pipelines.items[pipelines.count++] = pipeline;
		}
	}
	return pipelines;
}

/* Empty connectors take part, so that a display that comes later finds a CRTC that it can use. */
static void share_crtcs(const struct display_plan *plan, const struct kms *kms,
	const struct port_list *all_ports, uint32_t crtcs[SCREENS_MAX]) {
	const struct port *ports[SCREENS_MAX] = {0};
	for (int i = 0; i < plan->request->count; i++) {
		const char *name = request_config(plan->request, i).connector;
		const struct port *port = plan->screens[i].port;
		port = port ? port : choose_any_port(all_ports->ports, all_ports->count, name);
		ports[i] = port && port->device == kms->card.device ? port : NULL;
	}
	struct pipelines held = pipelines_held(kms);
	pipeline_share_crtcs(&kms->card, ports, &held, crtcs);
}

/*
 * The pipelines that screen `index` must leave alone: the other screens' new ones, or else their
 * old ones.
 */
static struct pipelines pipelines_beside(
	const struct display_plan *plan, struct kms *kms, int index) {
	struct pipelines pipelines = {0};
	for (int i = 0; i < plan->request->count; i++) {
		const struct screen_plan *planned = &plan->screens[i];
		const struct screen *screen = screen_on_port(kms, planned->port);
		if (i < index && planned->port) {
			pipelines.items[pipelines.count++] = &planned->pipeline;
		} else if (i > index && screen) {
			pipelines.items[pipelines.count++] = &screen->pipeline;
		}
	}
	return pipelines;
}

static bool find_pipeline(struct display_plan *plan, struct kms *kms, int index, uint32_t crtc) {
	struct screen_plan *planned = &plan->screens[index];
	if (kms->refusals[index] >= REFUSALS_MAX) {
		return problem_set(&planned->problem, PROBLEM_MISSING,
			"%s keeps refusing frames; choose a smaller mode for it, or plug it in again",
			planned->port->name);
	}
	if (!crtc) {
		return problem_set(&planned->problem, PROBLEM_MISSING, "%s cannot drive %s%s",
			kms->card.path, planned->port->name,
			plan->request->count > 1 ? " as well; use fewer screens, or other connectors"
									 : "; choose another connector");
	}
	struct display_config config = request_config(plan->request, index);
	struct pipelines others = pipelines_beside(plan, kms, index);
	double budget = choose_pixel_budget(kms->context.gpu->caps.power, plan->request->count);
	planned->pipeline = pipeline_find(&kms->card, planned->port, crtc, &config, budget, &others);
	struct screen *screen = screen_on_port(kms, planned->port);
	planned->kept = screen && pipeline_same(&screen->pipeline, &planned->pipeline) ? screen : NULL;
	return true;
}

/*
 * Allocates the screen's buffers. The test commit includes the screens that will go on playing,
 * since they share the card's bandwidth.
 */
static bool allocate(struct display_plan *plan, struct kms *kms, struct screen_plan *planned) {
	struct pipelines others = {0};
	for (int i = 0; i < plan->request->count; i++) {
		if (plan->screens[i].kept && plan->screens[i].kept->on) {
			others.items[others.count++] = &plan->screens[i].pipeline;
		}
	}
	const struct card *card = &kms->card;
	log_debug("chose %s on %s (%s)", planned->port->name, card->path, planned->port->driver);
	const struct kms_api *const apis[] = {&kms_atomic, &kms_legacy};
	for (size_t i = 0; i < COUNT_OF(apis); i++) {
		if (apis[i]->enable(card, &planned->pipeline) &&
			swapchain_init(
				&planned->swapchain, &kms->context, card, apis[i], &planned->pipeline, &others)) {
			kms->api = planned->api = apis[i];
			return true;
		}
		/* Legacy has no dry run, so it would trade a working picture for a mode known to fail. */
		if (kms->api == apis[i]) {
			break;
		}
	}
	if (plan->request->count > 1) {
		return problem_set(&planned->problem, PROBLEM_BROKEN,
			"%s cannot show any %s buffer on %s; give the screens smaller modes, and see what was "
			"tried with --verbose",
			card->path, planned->pipeline.mode.name, planned->port->name);
	}
	return problem_set(&planned->problem, PROBLEM_BROKEN,
		"%s cannot show any %s buffer that the GPU draws; choose a smaller mode with --mode, and "
		"see what was tried with --verbose",
		card->path, planned->pipeline.mode.name);
}

static bool make_context(struct kms *kms, struct problem *problem) {
	if (!kms->context.gpu &&
		!(kms_context_init(&kms->context, &kms->card, problem) && flip_start(kms))) {
		kms_context_finish(&kms->context);
		return false;
	}
	return true;
}

static bool allocate_all(struct display_plan *plan, struct kms *kms, struct problem *problem) {
	bool edited = !request_same(plan->request, &kms->last_good), any = false;
	for (int i = 0; i < plan->request->count; i++) {
		struct screen_plan *planned = &plan->screens[i];
		if (planned->port && !planned->kept && !allocate(plan, kms, planned)) {
			*problem = planned->problem;
			if (edited && screen_on_port(kms, planned->port)) {
				return false;
			}
			planned->port = NULL;
		}
		any |= planned->port != NULL;
	}
	return any;
}

bool plan_make(struct display_plan *plan, struct kms *kms, const struct display_request *request,
	const struct port_list *all_ports, const struct port *const ports[SCREENS_MAX],
	struct problem *problem) {
	*plan = (struct display_plan){.request = request};
	for (int i = 0; i < request->count; i++) {
		struct display_config config = request_config(request, i);
		plan->screens[i].port = ports[i];
		if (!ports[i]) {
			port_list_describe_screen(
				all_ports, &config, kms->card.path, &plan->screens[i].problem);
		} else if (request_changes_mode(request, i, &kms->last_good) &&
			!pipeline_has_mode(ports[i], &config, problem)) {
			/* A missing mode that was just typed in is a mistake, so keep the present picture. */
			return false;
		}
	}
	/* The modes depend on the GPU. */
	if (!make_context(kms, problem)) {
		return false;
	}
	uint32_t crtcs[SCREENS_MAX];
	share_crtcs(plan, kms, all_ports, crtcs);
	for (int i = 0; i < request->count; i++) {
		struct screen_plan *planned = &plan->screens[i];
		if (planned->port && !find_pipeline(plan, kms, i, crtcs[i])) {
			*problem = planned->problem;
			planned->port = NULL;
		}
	}
	if (allocate_all(plan, kms, problem)) {
		return true;
	}
	for (int i = 0; i < request->count; i++) {
		swapchain_finish(&plan->screens[i].swapchain);
	}
	return false;
}
