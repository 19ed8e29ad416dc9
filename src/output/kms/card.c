#define LOG_MODULE "kms"
#include "output/kms/card.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/log.h"
#include "output/kms/holder.h"
#include "output/kms/survey.h"

/* The kernel describes a set of CRTCs with one bit for each. */
#define CRTCS_MAX 32

struct property card_property(const struct card *card, uint32_t object, const char *name) {
	struct property found = {0};
	drmModeObjectProperties *all =
		drmModeObjectGetProperties(card->fd, object, DRM_MODE_OBJECT_ANY);
	for (uint32_t i = 0; all && i < all->count_props && !found.id; i++) {
		drmModePropertyRes *property = drmModeGetProperty(card->fd, all->props[i]);
		if (property && strcmp(property->name, name) == 0) {
			found = (struct property){.id = all->props[i], .value = all->prop_values[i]};
		}
		drmModeFreeProperty(property);
	}
	drmModeFreeObjectProperties(all);
	return found;
}

bool card_take_master(const struct card *card) {
	/* Whoever opens a card that has no master becomes it, with no need for privileges. */
	if (drmIsMaster(card->fd) || drmSetMaster(card->fd) == 0) {
		return true;
	}
	char holder[64] = "another program";
	holder_find(card->fd, holder, sizeof(holder));
	log_error("%s is using the display (it is DRM master of %s); from a desktop, switch to a text "
			  "console with Ctrl+Alt+F3 and start there, or stop it with `sudo systemctl stop "
			  "display-manager`; end a splash screen with `sudo plymouth quit`, and Throng's "
			  "service with `sudo systemctl stop throng`",
		holder, card->path);
	return false;
}

void card_drop_master(const struct card *card) {
	if (drmDropMaster(card->fd) != 0) {
		log_errno("cannot let go of %s", card->path);
	}
}

static void warn_of_missing_mode(const struct port *port, const struct display_config *config) {
	char list[2048] = "";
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
	log_warning("%s has no mode %dx%d%s, so its best is used; it offers:%s", port->name,
		config->width, config->height, rate, list);
}

/* A display swapped for another should still show something, so a missing mode is no error. */
static drmModeModeInfo find_mode(const struct port *port, const struct display_config *config) {
	const drmModeModeInfo *mode = choose_mode(port->connector, config);
	if (!mode) {
		warn_of_missing_mode(port, config);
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

static bool open_port(
	struct card *card, const struct port *port, const struct display_config *config) {
	snprintf(card->path, sizeof(card->path), "%s", port->card);
	snprintf(card->connector_name, sizeof(card->connector_name), "%s", port->name);
	card->connector = port->connector->connector_id;
	card->fd = open(card->path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
	if (card->fd < 0) {
		log_errno("cannot open %s", card->path);
		return false;
	}
	if (!card_take_master(card)) {
		return false;
	}
	int crtc_index = find_crtc(card, port->connector);
	if (crtc_index < 0) {
		log_error("%s cannot drive %s; choose another connector", card->path, port->name);
		return false;
	}
	find_plane(card, crtc_index);
	card->mode = find_mode(port, config);
	log_debug("chose %s on %s (%s)", port->name, card->path, port->driver);
	return true;
}

bool card_init(struct card *card, const struct display_config *config) {
	*card = (struct card){.fd = -1};
	struct survey survey;
	survey_init(&survey, config->card);
	const struct port *port = choose_port(survey.ports, survey.count, config->connector);
	if (!port) {
		survey_explain(&survey, config);
	}
	bool opened = port && open_port(card, port, config);
	survey_finish(&survey);
	return opened;
}

void card_finish(struct card *card) {
	if (card->fd >= 0) {
		close(card->fd);
		card->fd = -1;
	}
}
