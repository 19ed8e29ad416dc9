#include "output/kms/route.h"

#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

#include "output/kms/hash.h"

/* The kernel describes a set of CRTCs with one bit for each. */
#define CRTCS_MAX 32

bool route_has_mode(
	const struct port *port, const struct display_config *config, struct problem *problem) {
	if (choose_mode(port->connector, config)) {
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

static drmModeModeInfo find_mode(const struct port *port, const struct display_config *config) {
	const drmModeModeInfo *mode = choose_mode(port->connector, config);
	if (!mode) {
		struct display_config any_rate = {.width = config->width, .height = config->height};
		mode = choose_mode(port->connector, &any_rate);
	}
	return mode ? *mode : *choose_mode(port->connector, &(struct display_config){0});
}

/* Sets card->crtc and returns its index, or -1. The connector may have no encoder yet. */
static int find_crtc(struct card *card, const drmModeConnector *connector) {
	drmModeRes *resources = drmModeGetResources(card->fd);
	if (!resources) {
		return -1;
	}
	uint32_t possible = 0, current = 0;
	for (int i = 0; i < connector->count_encoders; i++) {
		drmModeEncoder *encoder = drmModeGetEncoder(card->fd, connector->encoders[i]);
		for (int k = 0; encoder && k < resources->count_crtcs && k < CRTCS_MAX; k++) {
			possible |= encoder->possible_crtcs & (1U << k);
			if (encoder->encoder_id == connector->encoder_id &&
				encoder->crtc_id == resources->crtcs[k]) {
				current = 1U << k;
			}
		}
		drmModeFreeEncoder(encoder);
	}
	int index = choose_crtc(possible, current);
	if (index >= 0) {
		card->crtc = resources->crtcs[index];
	}
	drmModeFreeResources(resources);
	return index;
}

static void find_plane(struct card *card, int crtc_index) {
	/* Without this the kernel lists only overlays. */
	drmSetClientCap(card->fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
	drmModePlaneRes *planes = drmModeGetPlaneResources(card->fd);
	for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(card->fd, planes->planes[i]);
		/* Some primary planes suit several CRTCs, and cannot move straight from one to another. */
		if (plane && (plane->possible_crtcs & (1U << crtc_index)) &&
			card_property(card, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY &&
			(plane->crtc_id == card->crtc || (!plane->crtc_id && !card->plane))) {
			card->plane = plane->plane_id;
		}
		drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(planes);
}

/* The names are the same in every driver that has the property. The values need not be. */
static struct property find_range(const struct card *card, enum rgb_range range) {
	static const char *const names[] = {
		[RGB_RANGE_AUTO] = "Automatic",
		[RGB_RANGE_FULL] = "Full",
		[RGB_RANGE_LIMITED] = "Limited 16:235",
	};
	struct property found = {0};
	uint32_t id = card_property(card, card->connector, "Broadcast RGB").id;
	drmModePropertyRes *property = id ? drmModeGetProperty(card->fd, id) : NULL;
	for (int i = 0; property && i < property->count_enums; i++) {
		if (strcmp(property->enums[i].name, names[range]) == 0) {
			found = (struct property){.id = id, .value = property->enums[i].value};
		}
	}
	drmModeFreeProperty(property);
	return found;
}

static uint64_t find_identity(const struct card *card) {
	uint32_t id = (uint32_t)card_property(card, card->connector, "EDID").value;
	drmModePropertyBlobRes *edid = id ? drmModeGetPropertyBlob(card->fd, id) : NULL;
	uint64_t hash = edid ? hash_add(HASH_START, edid->data, edid->length) : 0;
	drmModeFreePropertyBlob(edid);
	return hash;
}

bool route_find(struct card *card, const struct port *port, const struct display_config *config,
	struct problem *problem) {
	snprintf(card->connector_name, sizeof(card->connector_name), "%s", port->name);
	card->connector = port->connector->connector_id;
	int crtc_index = find_crtc(card, port->connector);
	if (crtc_index < 0) {
		return problem_set(problem, PROBLEM_MISSING, "%s cannot drive %s; choose another connector",
			card->path, port->name);
	}
	card->plane = 0;
	find_plane(card, crtc_index);
	card->mode = find_mode(port, config);
	card->range = find_range(card, config->rgb_range);
	card->identity = find_identity(card);
	return true;
}

static bool same_timing(const drmModeModeInfo *a, const drmModeModeInfo *b) {
	/* What follows the flags is the mode's origin and name. */
	return memcmp(a, b, offsetof(drmModeModeInfo, type)) == 0;
}

bool route_same(const struct card *a, const struct card *b) {
	return a->connector == b->connector && a->crtc == b->crtc && a->plane == b->plane &&
		same_timing(&a->mode, &b->mode) && a->range.value == b->range.value &&
		a->identity == b->identity;
}

bool route_is_broken(const struct card *card) {
	return card_property(card, card->connector, "link-status").value == DRM_MODE_LINK_STATUS_BAD;
}
