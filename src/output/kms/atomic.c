/* The atomic KMS interface: each modeset or flip is one commit of properties. */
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
static void switch_off_the_rest(
	struct commit *commit, const struct pipeline *pipeline, const struct pipelines *others) {
	const struct card *card = commit->card;
	drmModeRes *resources = drmModeGetResources(card->fd);
	drmModePlaneRes *planes = drmModeGetPlaneResources(card->fd);
	commit->failed |= !resources || !planes;
	for (int i = 0; resources && i < resources->count_connectors; i++) {
		uint32_t connector = resources->connectors[i];
		if (connector != pipeline->connector && !pipelines_use(others, connector)) {
			set(commit, connector, "CRTC_ID", 0);
		}
	}
	for (int i = 0; resources && i < resources->count_crtcs; i++) {
		uint32_t crtc = resources->crtcs[i];
		if (crtc != pipeline->crtc && !pipelines_use(others, crtc)) {
			set(commit, crtc, "ACTIVE", 0);
			set(commit, crtc, "MODE_ID", 0);
		}
	}
	for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
		uint32_t plane = planes->planes[i];
		if (plane != pipeline->plane && !pipelines_use(others, plane)) {
			set(commit, plane, "FB_ID", 0);
			set(commit, plane, "CRTC_ID", 0);
		}
	}
	drmModeFreePlaneResources(planes);
	drmModeFreeResources(resources);
}

static void add_frame(
	struct commit *commit, const struct pipeline *pipeline, uint32_t fb, struct screen_size drawn) {
	add(commit, pipeline->plane, pipeline->plane_properties.fb, fb);
	add(commit, pipeline->plane, pipeline->plane_properties.src_w, FIXED(drawn.width));
	add(commit, pipeline->plane, pipeline->plane_properties.src_h, FIXED(drawn.height));
}

static bool commit_mode(const struct card *card, const struct pipeline *pipeline,
	const struct pipelines *others, uint32_t fb, struct screen_size drawn, uint32_t flags) {
	uint32_t mode = 0;
	if (drmModeCreatePropertyBlob(card->fd, &pipeline->mode, sizeof(pipeline->mode), &mode) != 0) {
		return false;
	}
	struct commit commit = commit_begin(card);
	switch_off_the_rest(&commit, pipeline, others);

	set(&commit, pipeline->connector, "CRTC_ID", pipeline->crtc);
	set_if_present(&commit, pipeline->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD);
	if (pipeline->range.id) {
		add(&commit, pipeline->connector, pipeline->range.id, pipeline->range.value);
	}
	if (pipeline->depth.id) {
		add(&commit, pipeline->connector, pipeline->depth.id, pipeline->depth.value);
	}

	set(&commit, pipeline->crtc, "MODE_ID", mode);
	set(&commit, pipeline->crtc, "ACTIVE", 1);
	/* A desktop's night light or variable refresh rate outlives the desktop. */
	set_if_present(&commit, pipeline->crtc, "GAMMA_LUT", 0);
	set_if_present(&commit, pipeline->crtc, "DEGAMMA_LUT", 0);
	set_if_present(&commit, pipeline->crtc, "CTM", 0);
	set_if_present(&commit, pipeline->crtc, "VRR_ENABLED", 0);

	add_frame(&commit, pipeline, fb, drawn);
	set(&commit, pipeline->plane, "CRTC_ID", pipeline->crtc);
	/* NVIDIA's driver takes these as the origin of the whole screen's viewport, not as a crop. */
	set(&commit, pipeline->plane, "SRC_X", 0);
	set(&commit, pipeline->plane, "SRC_Y", 0);
	set(&commit, pipeline->plane, "CRTC_X", 0);
	set(&commit, pipeline->plane, "CRTC_Y", 0);
	set(&commit, pipeline->plane, "CRTC_W", pipeline->mode.hdisplay);
	set(&commit, pipeline->plane, "CRTC_H", pipeline->mode.vdisplay);
	set_if_present(&commit, pipeline->plane, "rotation", DRM_MODE_ROTATE_0);

	bool committed = commit_send(&commit, flags | DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
	int error = errno;
	/* The CRTC keeps its own reference. */
	drmModeDestroyPropertyBlob(card->fd, mode);
	errno = error;
	return committed;
}

static bool atomic_enable(const struct card *card, struct pipeline *pipeline) {
	if (drmSetClientCap(card->fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0) {
		return false;
	}
	pipeline->plane_properties.fb = card_property(card, pipeline->plane, "FB_ID").id;
	pipeline->plane_properties.src_w = card_property(card, pipeline->plane, "SRC_W").id;
	pipeline->plane_properties.src_h = card_property(card, pipeline->plane, "SRC_H").id;
	return pipeline->plane_properties.fb != 0;
}

static bool atomic_test(const struct card *card, const struct pipeline *pipeline,
	const struct pipelines *others, uint32_t fb, struct screen_size drawn) {
	return commit_mode(card, pipeline, others, fb, drawn, DRM_MODE_ATOMIC_TEST_ONLY);
}

static bool atomic_modeset(const struct card *card, const struct pipeline *pipeline,
	const struct pipelines *others, uint32_t fb) {
	return commit_mode(card, pipeline, others, fb, pipeline_size(pipeline), 0);
}

static bool atomic_test_scaling(const struct card *card, const struct pipeline *pipeline,
	uint32_t fb, struct screen_size drawn) {
	struct commit commit = commit_begin(card);
	add_frame(&commit, pipeline, fb, drawn);
	return commit_send(&commit, DRM_MODE_ATOMIC_TEST_ONLY, NULL);
}

/* The driver waits for the GPU to finish with the buffer, so no fence is passed. */
static bool atomic_flip(
	const struct card *card, const struct flip *flips, int count, void *event_data) {
	struct commit commit = commit_begin(card);
	for (int i = 0; i < count; i++) {
		add_frame(&commit, flips[i].pipeline, flips[i].fb, flips[i].drawn);
	}
	return commit_send(&commit, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, event_data);
}

const struct kms_api kms_atomic = {
	.name = "atomic",
	.enable = atomic_enable,
	.test = atomic_test,
	.modeset = atomic_modeset,
	.test_scaling = atomic_test_scaling,
	.flip = atomic_flip,
};
