#include "output/kms/pipeline.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

#include "output/kms/hash.h"
#include "output/kms/orientation.h"

/* The kernel describes a set of CRTCs with one bit for each. */
#define CRTCS_MAX 32
/* The buffers have 8 bits. Intel's default of 12 needs a signal too fast for long cables. */
#define BITS_PER_COLOUR 8

bool pipeline_has_mode(
	const struct port *port, const struct display_config *config, struct problem *problem) {
	if (choose_mode(port->connector, config, INFINITY)) {
		return true;
	}
	char list[1280] = "";
	for (int i = 0; i < port->connector->count_modes; i++) {
		const drmModeModeInfo *mode = &port->connector->modes[i];
		char entry[32];
		snprintf(entry, sizeof(entry), " %ux%u@%.0f", mode->hdisplay, mode->vdisplay,
			mode_refresh(mode));
		size_t used = strlen(list);
		if (!strstr(list, entry)) {
			snprintf(list + used, sizeof(list) - used, "%s", entry);
		}
	}
	char rate[16] = "";
	if (config->refresh > 0) {
		snprintf(rate, sizeof(rate), "@%g", config->refresh);
	}
	return problem_set(problem, PROBLEM_MISSING, "%s has no mode %dx%d%s; it offers:%s", port->name,
		config->width, config->height, rate, list);
}

static drmModeModeInfo find_mode(
	const struct port *port, const struct display_config *config, double budget) {
	struct display_config relaxed = *config;
	const drmModeModeInfo *mode = choose_mode(port->connector, &relaxed, budget);
	if (!mode) {
		relaxed.refresh = 0;
		mode = choose_mode(port->connector, &relaxed, budget);
	}
	relaxed.width = relaxed.height = 0;
	return mode ? *mode : *choose_mode(port->connector, &relaxed, budget);
}

bool pipelines_use(const struct pipelines *pipelines, uint32_t object) {
	for (int i = 0; i < pipelines->count; i++) {
		const struct pipeline *pipeline = pipelines->items[i];
		if (object == pipeline->connector || object == pipeline->crtc ||
			object == pipeline->plane) {
			return true;
		}
	}
	return false;
}

static uint32_t crtc_bit(const drmModeRes *resources, uint32_t crtc) {
	for (int i = 0; resources && i < resources->count_crtcs && i < CRTCS_MAX; i++) {
		if (resources->crtcs[i] == crtc) {
			return 1U << i;
		}
	}
	return 0;
}

/* The connector may have no encoder yet. */
static struct crtc_claim find_claim(const struct card *card, const drmModeRes *resources,
	const struct port *port, const struct pipelines *kept) {
	const drmModeConnector *connector = port->connector;
	struct crtc_claim claim = {.need = port_is_usable(port) ? CRTC_NOW : CRTC_LATER};
	for (int i = 0; claim.need == CRTC_NOW && i < kept->count; i++) {
		if (kept->items[i]->connector == connector->connector_id) {
			return (struct crtc_claim){
				.need = CRTC_KEPT, .possible = crtc_bit(resources, kept->items[i]->crtc)};
		}
	}
	for (int i = 0; i < connector->count_encoders; i++) {
		drmModeEncoder *encoder = drmModeGetEncoder(card->fd, connector->encoders[i]);
		for (int k = 0; encoder && k < resources->count_crtcs && k < CRTCS_MAX; k++) {
			claim.possible |= encoder->possible_crtcs & (1U << k);
		}
		if (encoder && encoder->encoder_id == connector->encoder_id) {
			claim.current = crtc_bit(resources, encoder->crtc_id);
		}
		drmModeFreeEncoder(encoder);
	}
	return claim;
}

void pipeline_share_crtcs(const struct card *card, const struct port *const ports[SCREENS_MAX],
	const struct pipelines *kept, uint32_t crtcs[SCREENS_MAX]) {
	drmModeRes *resources = drmModeGetResources(card->fd);
	struct crtc_claim claims[SCREENS_MAX] = {0};
	for (int i = 0; resources && i < SCREENS_MAX; i++) {
		if (ports[i]) {
			claims[i] = find_claim(card, resources, ports[i], kept);
		}
	}
	int chosen[SCREENS_MAX];
	choose_crtcs(claims, chosen);
	for (int i = 0; i < SCREENS_MAX; i++) {
		crtcs[i] = resources && chosen[i] >= 0 ? resources->crtcs[chosen[i]] : 0;
	}
	drmModeFreeResources(resources);
}

static uint32_t find_plane(const struct card *card, uint32_t crtc, const struct pipelines *others) {
	drmModeRes *resources = drmModeGetResources(card->fd);
	uint32_t bit = crtc_bit(resources, crtc), found = 0;
	drmModeFreeResources(resources);
	/* Without this the kernel lists only overlays. */
	drmSetClientCap(card->fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
	drmModePlaneRes *planes = drmModeGetPlaneResources(card->fd);
	for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(card->fd, planes->planes[i]);
		/* Some primary planes suit several CRTCs, and cannot move straight from one to another. */
		if (plane && (plane->possible_crtcs & bit) && !pipelines_use(others, plane->plane_id) &&
			card_property(card, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY &&
			(plane->crtc_id == crtc || (!plane->crtc_id && !found))) {
			found = plane->plane_id;
		}
		drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(planes);
	return found;
}

/* The names are the same in every driver that has the property. The values need not be. */
static struct property find_range(
	const struct card *card, uint32_t connector, enum rgb_range range) {
	static const char *const names[] = {
		[RGB_RANGE_AUTO] = "Automatic",
		[RGB_RANGE_FULL] = "Full",
		[RGB_RANGE_LIMITED] = "Limited 16:235",
	};
	return card_enum_entry(card, connector, "Broadcast RGB", names[range]);
}

static uint64_t find_identity(const struct card *card, uint32_t connector) {
	uint32_t id = (uint32_t)card_property(card, connector, "EDID").value;
	drmModePropertyBlobRes *edid = id ? drmModeGetPropertyBlob(card->fd, id) : NULL;
	uint64_t hash = edid ? hash_add(HASH_START, edid->data, edid->length) : 0;
	drmModeFreePropertyBlob(edid);
	return hash;
}

struct pipeline pipeline_find(const struct card *card, const struct port *port, uint32_t crtc,
	const struct display_config *config, double budget, const struct pipelines *others) {
	uint32_t connector = port->connector->connector_id;
	struct pipeline pipeline = {
		.connector = connector,
		.crtc = crtc,
		.plane = find_plane(card, crtc, others),
		.mode = find_mode(port, config, budget),
		.range = find_range(card, connector, config->rgb_range),
		.depth = {card_property(card, connector, "max bpc").id, BITS_PER_COLOUR},
		.orientation = orientation_find(card, port),
		.identity = find_identity(card, connector),
	};
	snprintf(pipeline.name, sizeof(pipeline.name), "%s", port->name);
	return pipeline;
}

static bool same_timing(const drmModeModeInfo *a, const drmModeModeInfo *b) {
	/* What follows the flags is the mode's origin and name. */
	return memcmp(a, b, offsetof(drmModeModeInfo, type)) == 0;
}

bool pipeline_same(const struct pipeline *a, const struct pipeline *b) {
	return a->connector == b->connector && a->crtc == b->crtc && a->plane == b->plane &&
		same_timing(&a->mode, &b->mode) && a->range.value == b->range.value &&
		a->orientation == b->orientation && a->identity == b->identity;
}

bool pipeline_is_broken(const struct card *card, const struct pipeline *pipeline) {
	return card_property(card, pipeline->connector, "link-status").value ==
		DRM_MODE_LINK_STATUS_BAD;
}
