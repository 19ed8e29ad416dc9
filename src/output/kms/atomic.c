#define LOG_MODULE "atomic"
#include <xf86drm.h>

#include "base/log.h"
#include "output/kms/api.h"

/* Source rectangles are in 16.16 fixed point. */
#define FIXED(pixels) ((uint64_t)(pixels) << 16)

struct commit {
	const struct card *card;
	drmModeAtomicReq *atomic;
	bool failed;
};

static struct commit commit_begin(const struct card *card) {
	drmModeAtomicReq *atomic = drmModeAtomicAlloc();
	return (struct commit){.card = card, .atomic = atomic, .failed = !atomic};
}

static void add(struct commit *commit, uint32_t object, uint32_t property, uint64_t value) {
	if (!commit->failed && drmModeAtomicAddProperty(commit->atomic, object, property, value) < 0) {
		commit->failed = true;
	}
}

static void set(struct commit *commit, uint32_t object, const char *name, uint64_t value) {
	uint32_t property = card_property(commit->card, object, name).id;
	if (!property) {
		log_debug("object %u has no property %s", object, name);
		commit->failed = true;
	}
	add(commit, object, property, value);
}

static void set_if_present(
	struct commit *commit, uint32_t object, const char *name, uint64_t value) {
	uint32_t property = card_property(commit->card, object, name).id;
	if (property) {
		add(commit, object, property, value);
	}
}

static bool commit_send(struct commit *commit, uint32_t flags, void *event_data) {
	int result = commit->failed
		? -EINVAL
		: drmModeAtomicCommit(commit->card->fd, commit->atomic, flags, event_data);
	drmModeAtomicFree(commit->atomic);
	errno = -result;
	return result == 0;
}

/*
 * A commit keeps whatever it does not mention: a desktop's cursor would stay over the picture, and
 * another connector could hold on to our CRTC.
 */
static void switch_off_the_rest(struct commit *commit) {
	const struct card *card = commit->card;
	drmModeRes *resources = drmModeGetResources(card->fd);
	drmModePlaneRes *planes = drmModeGetPlaneResources(card->fd);
	commit->failed |= !resources || !planes;
	for (int i = 0; resources && i < resources->count_connectors; i++) {
		uint32_t connector = resources->connectors[i];
		if (connector != card->connector) {
			set(commit, connector, "CRTC_ID", 0);
		}
	}
	for (int i = 0; resources && i < resources->count_crtcs; i++) {
		uint32_t crtc = resources->crtcs[i];
		if (crtc != card->crtc) {
			set(commit, crtc, "ACTIVE", 0);
			set(commit, crtc, "MODE_ID", 0);
		}
	}
	for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
		uint32_t plane = planes->planes[i];
		if (plane != card->plane) {
			set(commit, plane, "FB_ID", 0);
			set(commit, plane, "CRTC_ID", 0);
		}
	}
	drmModeFreePlaneResources(planes);
	drmModeFreeResources(resources);
}

static bool commit_mode(const struct card *card, uint32_t fb, uint32_t flags) {
	uint32_t mode = 0;
	if (drmModeCreatePropertyBlob(card->fd, &card->mode, sizeof(card->mode), &mode) != 0) {
		return false;
	}
	struct commit commit = commit_begin(card);
	switch_off_the_rest(&commit);

	set(&commit, card->connector, "CRTC_ID", card->crtc);
	set_if_present(&commit, card->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD);
	if (card->range.id) {
		add(&commit, card->connector, card->range.id, card->range.value);
	}

	set(&commit, card->crtc, "MODE_ID", mode);
	set(&commit, card->crtc, "ACTIVE", 1);
	/* A desktop's night light or variable refresh rate outlives the desktop. */
	set_if_present(&commit, card->crtc, "GAMMA_LUT", 0);
	set_if_present(&commit, card->crtc, "DEGAMMA_LUT", 0);
	set_if_present(&commit, card->crtc, "CTM", 0);
	set_if_present(&commit, card->crtc, "VRR_ENABLED", 0);

	set(&commit, card->plane, "FB_ID", fb);
	set(&commit, card->plane, "CRTC_ID", card->crtc);
	set(&commit, card->plane, "SRC_X", 0);
	set(&commit, card->plane, "SRC_Y", 0);
	set(&commit, card->plane, "SRC_W", FIXED(card->mode.hdisplay));
	set(&commit, card->plane, "SRC_H", FIXED(card->mode.vdisplay));
	set(&commit, card->plane, "CRTC_X", 0);
	set(&commit, card->plane, "CRTC_Y", 0);
	set(&commit, card->plane, "CRTC_W", card->mode.hdisplay);
	set(&commit, card->plane, "CRTC_H", card->mode.vdisplay);
	set_if_present(&commit, card->plane, "rotation", DRM_MODE_ROTATE_0);

	bool committed = commit_send(&commit, flags | DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
	int error = errno;
	/* The CRTC keeps its own reference. */
	drmModeDestroyPropertyBlob(card->fd, mode);
	errno = error;
	return committed;
}

static bool atomic_enable(struct card *card) {
	if (drmSetClientCap(card->fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0) {
		return false;
	}
	card->plane_fb_property = card_property(card, card->plane, "FB_ID").id;
	return card->plane_fb_property != 0;
}

static bool atomic_test(const struct card *card, uint32_t fb) {
	return commit_mode(card, fb, DRM_MODE_ATOMIC_TEST_ONLY);
}

/* The driver waits for the GPU to finish with the buffer, so no fence is passed. */
static bool atomic_flip(const struct card *card, uint32_t fb, void *event_data) {
	struct commit commit = commit_begin(card);
	add(&commit, card->plane, card->plane_fb_property, fb);
	return commit_send(&commit, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, event_data);
}

static bool atomic_modeset(const struct card *card, uint32_t fb) {
	return commit_mode(card, fb, 0);
}

const struct kms_api kms_atomic = {
	.name = "atomic",
	.enable = atomic_enable,
	.test = atomic_test,
	.modeset = atomic_modeset,
	.flip = atomic_flip,
};
