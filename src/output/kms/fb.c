#include "output/kms/fb.h"

#include <drm_fourcc.h>
#include <stdlib.h>
#include <xf86drmMode.h>

static int card_of(struct gbm_bo *buffer) {
	return gbm_device_get_fd(gbm_bo_get_device(buffer));
}

static void remove_fb(struct gbm_bo *buffer, void *data) {
	drmModeRmFB(card_of(buffer), *(uint32_t *)data);
	free(data);
}

static bool add_fb(struct gbm_bo *buffer, bool explicit_modifier, uint32_t *id) {
	uint32_t handles[GBM_MAX_PLANES] = {0};
	uint32_t strides[GBM_MAX_PLANES] = {0};
	uint32_t offsets[GBM_MAX_PLANES] = {0};
	uint64_t modifiers[GBM_MAX_PLANES] = {0};
	uint64_t modifier = explicit_modifier ? gbm_bo_get_modifier(buffer) : DRM_FORMAT_MOD_INVALID;
	/* Compressed layouts have further planes. The kernel wants the unused entries to be zero. */
	for (int i = 0; i < gbm_bo_get_plane_count(buffer) && i < GBM_MAX_PLANES; i++) {
		handles[i] = gbm_bo_get_handle_for_plane(buffer, i).u32;
		strides[i] = gbm_bo_get_stride_for_plane(buffer, i);
		offsets[i] = gbm_bo_get_offset(buffer, i);
		modifiers[i] = modifier;
	}
	bool stated = modifier != DRM_FORMAT_MOD_INVALID;
	return drmModeAddFB2WithModifiers(card_of(buffer), gbm_bo_get_width(buffer),
			   gbm_bo_get_height(buffer), gbm_bo_get_format(buffer), handles, strides, offsets,
			   stated ? modifiers : NULL, id, stated ? DRM_MODE_FB_MODIFIERS : 0) == 0;
}

uint32_t fb_for_buffer(struct gbm_bo *buffer, bool explicit_modifier) {
	uint32_t *id = gbm_bo_get_user_data(buffer);
	if (id) {
		return *id;
	}
	id = malloc(sizeof(*id));
	if (!id || !add_fb(buffer, explicit_modifier, id)) {
		free(id);
		return 0;
	}
	gbm_bo_set_user_data(buffer, id, remove_fb);
	return *id;
}
