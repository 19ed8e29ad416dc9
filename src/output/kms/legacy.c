#include <xf86drm.h>

#include "output/kms/api.h"

static bool legacy_enable(struct card *card) {
	(void)card;
	return true;
}

/* This interface has no dry run. */
static bool legacy_test(const struct card *card, uint32_t fb) {
	(void)card;
	(void)fb;
	return true;
}

static bool legacy_modeset(const struct card *card, uint32_t fb) {
	/* Other screens go dark and a desktop's cursor goes away, as with the atomic interface. */
	drmModeRes *resources = drmModeGetResources(card->fd);
	for (int i = 0; resources && i < resources->count_crtcs; i++) {
		drmModeSetCursor(card->fd, resources->crtcs[i], 0, 0, 0);
		if (resources->crtcs[i] != card->crtc) {
			drmModeSetCrtc(card->fd, resources->crtcs[i], 0, 0, 0, NULL, 0, NULL);
		}
	}
	drmModeFreeResources(resources);

	if (card->range.id) {
		drmModeConnectorSetProperty(card->fd, card->connector, card->range.id, card->range.value);
	}
	uint32_t connector = card->connector;
	drmModeModeInfo mode = card->mode;
	return drmModeSetCrtc(card->fd, card->crtc, fb, 0, 0, &connector, 1, &mode) == 0;
}

static bool legacy_flip(const struct card *card, uint32_t fb, void *event_data) {
	return drmModePageFlip(card->fd, card->crtc, fb, DRM_MODE_PAGE_FLIP_EVENT, event_data) == 0;
}

const struct kms_api kms_legacy = {
	.name = "legacy",
	.enable = legacy_enable,
	.test = legacy_test,
	.modeset = legacy_modeset,
	.flip = legacy_flip,
};
