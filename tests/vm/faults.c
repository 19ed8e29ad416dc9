/*
 * Preloaded in the guest, this gives its drivers the faults and features of others, for as long as
 * a file in /run/faults names them. It says on standard error what a real driver would have done.
 */
#include <dlfcn.h>
#include <errno.h>
#include <gbm.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static bool has_fault(const char *name) {
	char path[64];
	snprintf(path, sizeof(path), "/run/faults/%s", name);
	int error = errno;
	bool found = access(path, F_OK) == 0;
	errno = error;
	return found;
}

int drmSetClientCap(int fd, uint64_t capability, uint64_t value) {
	if (capability == DRM_CLIENT_CAP_ATOMIC && has_fault("no-atomic")) {
		errno = EOPNOTSUPP;
		return -1;
	}
	return REAL(drmSetClientCap)(fd, capability, value);
}

int drmModeAtomicCommit(int fd, drmModeAtomicReqPtr req, uint32_t flags, void *user_data) {
	if (has_fault("no-atomic") || has_fault("atomic-refused")) {
		return -EINVAL;
	}
	if (has_fault("flips-refused") && (flags & DRM_MODE_PAGE_FLIP_EVENT)) {
		return -EINVAL;
	}
	if (has_fault("modes-refused") && (flags & DRM_MODE_ATOMIC_ALLOW_MODESET)) {
		return -EINVAL;
	}
	/* The flip is accepted and never completes. */
	if (has_fault("hang")) {
		return 0;
	}
	return REAL(drmModeAtomicCommit)(fd, req, flags, user_data);
}

struct gbm_surface *gbm_surface_create(
	struct gbm_device *gbm, uint32_t width, uint32_t height, uint32_t format, uint32_t flags) {
	if (flags && has_fault("no-flags")) {
		errno = ENOSYS;
		return NULL;
	}
	return REAL(gbm_surface_create)(gbm, width, height, format, flags);
}

/* Keeping two buffers back makes Mesa hand out a third and a fourth. */
static struct gbm_bo *kept[2];

void gbm_surface_release_buffer(struct gbm_surface *surface, struct gbm_bo *bo) {
	if (has_fault("four-buffers")) {
		struct gbm_bo *oldest = kept[0];
		kept[0] = kept[1];
		kept[1] = bo;
		bo = oldest;
	}
	if (bo) {
		REAL(gbm_surface_release_buffer)(surface, bo);
	}
}

int drmModeAddFB2WithModifiers(int fd, uint32_t width, uint32_t height, uint32_t pixel_format,
	const uint32_t bo_handles[4], const uint32_t pitches[4], const uint32_t offsets[4],
	const uint64_t modifier[4], uint32_t *buf_id, uint32_t flags) {
	if (modifier && has_fault("no-modifiers")) {
		return -EINVAL;
	}
	fputs("driver: new framebuffer\n", stderr);
	return REAL(drmModeAddFB2WithModifiers)(
		fd, width, height, pixel_format, bo_handles, pitches, offsets, modifier, buf_id, flags);
}

drmModeConnectorPtr drmModeGetConnector(int fd, uint32_t connectorId) {
	drmModeConnector *connector = REAL(drmModeGetConnector)(fd, connectorId);
	if (connector && connector->connection == DRM_MODE_CONNECTED && has_fault("unknown-status")) {
		connector->connection = DRM_MODE_UNKNOWNCONNECTION;
		connector->encoder_id = 0;
	}
	/* The kernel goes on believing in the display, so neither an event nor sysfs tells of this. */
	if (connector && has_fault("silent-display")) {
		connector->connection = DRM_MODE_DISCONNECTED;
	}
	for (int i = 0; connector && has_fault("vga-display") && i < connector->count_modes; i++) {
		if (strcmp(connector->modes[i].name, "640x480") == 0) {
			connector->modes[0] = connector->modes[i];
			connector->count_modes = 1;
		}
	}
	return connector;
}

static uint32_t link_property, range_property;
static bool link_mended;

/* Every connector has "non-desktop", which stands in for the "Broadcast RGB" that these lack. */
drmModePropertyPtr drmModeGetProperty(int fd, uint32_t propertyId) {
	static const struct drm_mode_property_enum ranges[] = {
		{10, "Automatic"}, {11, "Full"}, {12, "Limited 16:235"}};
	drmModePropertyRes *property = REAL(drmModeGetProperty)(fd, propertyId);
	if (property && strcmp(property->name, "link-status") == 0) {
		link_property = propertyId;
	}
	if (property && strcmp(property->name, "non-desktop") == 0 && has_fault("has-range")) {
		range_property = propertyId;
		snprintf(property->name, sizeof(property->name), "Broadcast RGB");
		property->enums = malloc(sizeof(ranges));
		if (property->enums) {
			memcpy(property->enums, ranges, sizeof(ranges));
			property->count_enums = 3;
		}
	}
	return property;
}

drmModeObjectPropertiesPtr drmModeObjectGetProperties(
	int fd, uint32_t object_id, uint32_t object_type) {
	drmModeObjectProperties *all = REAL(drmModeObjectGetProperties)(fd, object_id, object_type);
	for (uint32_t i = 0; all && i < all->count_props; i++) {
		if (all->props[i] == link_property && !link_mended && has_fault("bad-link")) {
			all->prop_values[i] = DRM_MODE_LINK_STATUS_BAD;
		}
	}
	return all;
}

static bool set_range(uint32_t property, uint64_t value) {
	if (property == range_property) {
		fprintf(stderr, "driver: range %d\n", (int)value);
	}
	return property == range_property;
}

int drmModeAtomicAddProperty(
	drmModeAtomicReqPtr req, uint32_t object_id, uint32_t property_id, uint64_t value) {
	if (property_id == link_property && value == DRM_MODE_LINK_STATUS_GOOD &&
		has_fault("bad-link")) {
		link_mended = true;
		fputs("driver: link trained\n", stderr);
	}
	return set_range(property_id, value)
		? 0
		: REAL(drmModeAtomicAddProperty)(req, object_id, property_id, value);
}

int drmModeConnectorSetProperty(
	int fd, uint32_t connector_id, uint32_t property_id, uint64_t value) {
	return set_range(property_id, value)
		? 0
		: REAL(drmModeConnectorSetProperty)(fd, connector_id, property_id, value);
}
