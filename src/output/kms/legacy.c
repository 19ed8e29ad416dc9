/* The legacy KMS interface, for drivers that have no atomic commits. */
#include <errno.h>
#include <xf86drm.h>

#include "output/kms/api.h"

static bool legacy_enable(const struct card *card, struct pipeline *pipeline) {
	(void)card;
	(void)pipeline;
	return true;
}

/* This interface has no dry run, and its flips cannot name a part of the buffer. */
static bool legacy_test(const struct card *card, const struct pipeline *pipeline,
	const struct pipelines *others, uint32_t fb, struct screen_size drawn) {
	(void)card;
	(void)others;
	(void)fb;
	return pipeline_is_filled(pipeline, drawn);
}

static bool legacy_modeset(const struct card *card, const struct pipeline *pipeline,
	const struct pipelines *others, uint32_t fb) {
	/* Other screens go dark and a desktop's cursor goes away, as with the atomic interface. */
	drmModeRes *resources = drmModeGetResources(card->fd);
	for (int i = 0; resources && i < resources->count_crtcs; i++) {
		if (resources->crtcs[i] != pipeline->crtc && !pipelines_use(others, resources->crtcs[i])) {
			card_switch_off_crtc(card, resources->crtcs[i]);
		}
	}
	drmModeFreeResources(resources);
	drmModeSetCursor(card->fd, pipeline->crtc, 0, 0, 0);

	uint32_t connector = pipeline->connector;
	if (pipeline->range.id) {
		drmModeConnectorSetProperty(card->fd, connector, pipeline->range.id, pipeline->range.value);
	}
	if (pipeline->depth.id) {
		drmModeConnectorSetProperty(card->fd, connector, pipeline->depth.id, pipeline->depth.value);
	}
	/* The console leaves the plane turned for an upside-down display, which the GPU turns too. */
	uint32_t rotation = card_property(card, pipeline->plane, "rotation").id;
	if (rotation) {
		drmModeObjectSetProperty(
			card->fd, pipeline->plane, DRM_MODE_OBJECT_PLANE, rotation, DRM_MODE_ROTATE_0);
	}
	drmModeModeInfo mode = pipeline->mode;
	return drmModeSetCrtc(card->fd, pipeline->crtc, fb, 0, 0, &connector, 1, &mode) == 0;
}

static bool legacy_flip(
	const struct card *card, const struct flip *flips, int count, void *event_data) {
	if (count != 1) {
		errno = EOPNOTSUPP;
		return false;
	}
	return drmModePageFlip(card->fd, flips->pipeline->crtc, flips->fb, DRM_MODE_PAGE_FLIP_EVENT,
			   event_data) == 0;
}

const struct kms_api kms_legacy = {
	.name = "legacy",
	.enable = legacy_enable,
	.test = legacy_test,
	.modeset = legacy_modeset,
	.flip = legacy_flip,
};
