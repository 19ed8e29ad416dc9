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
#include <strings.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

#define SCREENS 2

static bool has_fault(const char *name) {
	char path[64];
	snprintf(path, sizeof(path), "/run/faults/%s", name);
	int error = errno;
	bool found = access(path, F_OK) == 0;
	errno = error;
	return found;
}

/* The kernel keeps this for each descriptor. */
static bool aspect_ratios_allowed;

int drmSetClientCap(int fd, uint64_t capability, uint64_t value) {
	if (capability == DRM_CLIENT_CAP_ATOMIC && has_fault("no-atomic")) {
		errno = EOPNOTSUPP;
		return -1;
	}
	if (capability == DRM_CLIENT_CAP_ATOMIC || capability == DRM_CLIENT_CAP_ASPECT_RATIO) {
		aspect_ratios_allowed = value;
	}
	return REAL(drmSetClientCap)(fd, capability, value);
}

/* The ids of the properties that are watched, noted as the player looks them up. */
static uint32_t link_property, range_property, depth_property, active_property, fb_property;
static uint32_t src_y_property, src_w_property, src_h_property;

struct control_id {
	unsigned y, width, height;
};

/* What the atomic commit that is being built says. */
static struct commit {
	uint32_t fb, planes[SCREENS], fbs[SCREENS], crtcs[SCREENS];
	int plane_count, crtc_count;
	struct control_id source;
} commit;

/* By framebuffer id. The kernel hands out the lowest that is free. */
static struct control_id wholes[1024];

static struct control_id *whole_of(uint32_t fb) {
	return &wholes[fb % (sizeof(wholes) / sizeof(*wholes))];
}

/* From 1, like the connectors: each of the virtual card's has a CRTC of its own. */
static int screen_of_crtc(int fd, uint32_t crtc) {
	drmModeRes *resources = drmModeGetResources(fd);
	int number = 0;
	for (int i = 0; resources && i < resources->count_crtcs; i++) {
		number = resources->crtcs[i] == crtc ? i + 1 : number;
	}
	drmModeFreeResources(resources);
	return number;
}

/* Whether the screen that `plane` is on has the fault `name`-NUMBER. */
static bool screen_has_fault(int fd, uint32_t plane_id, const char *name) {
	drmModePlane *plane = drmModeGetPlane(fd, plane_id);
	char fault[32];
	snprintf(fault, sizeof(fault), "%s-%d", name, plane ? ffs((int)plane->possible_crtcs) : 0);
	drmModeFreePlane(plane);
	return has_fault(fault);
}

static bool commit_has_fault(int fd, const struct commit *sent, const char *name) {
	bool found = has_fault(name);
	for (int i = 0; i < sent->plane_count; i++) {
		found = found || screen_has_fault(fd, sent->planes[i], name);
	}
	return found;
}

/* The flips of the screens that hang are accepted and never complete. The others' do. */
static int flip_unless_hung(int fd, const struct commit *sent, uint32_t flags, void *user_data) {
	int result = 0;
	for (int i = 0; i < sent->plane_count && result == 0; i++) {
		if (!screen_has_fault(fd, sent->planes[i], "hang")) {
			drmModeAtomicReq *request = drmModeAtomicAlloc();
			REAL(drmModeAtomicAddProperty)(request, sent->planes[i], fb_property, sent->fbs[i]);
			result = REAL(drmModeAtomicCommit)(fd, request, flags, user_data);
			drmModeAtomicFree(request);
		}
	}
	return result;
}

int drmModeSetCrtc(int fd, uint32_t crtcId, uint32_t bufferId, uint32_t x, uint32_t y,
	uint32_t *connectors, int count, drmModeModeInfoPtr mode) {
	fprintf(stderr, "driver: modeset on screen %d\n", screen_of_crtc(fd, crtcId));
	return REAL(drmModeSetCrtc)(fd, crtcId, bufferId, x, y, connectors, count, mode);
}

static void tell_of_commit(int fd, const struct commit *sent, uint32_t flags) {
	static struct control_id last;
	static bool flipped_together;
	if (flags & DRM_MODE_ATOMIC_TEST_ONLY) {
		if (!(flags & DRM_MODE_ATOMIC_ALLOW_MODESET)) {
			fputs("driver: scaler tested\n", stderr);
		}
		return;
	}
	for (int i = 0; i < sent->crtc_count; i++) {
		fprintf(stderr, "driver: modeset on screen %d\n", screen_of_crtc(fd, sent->crtcs[i]));
	}
	if (sent->plane_count > 1 && !flipped_together) {
		flipped_together = true;
		fputs("driver: screens flipped together\n", stderr);
	}
	if (has_fault("scaler") && memcmp(&last, &sent->source, sizeof(last)) != 0) {
		last = sent->source;
		fprintf(stderr, "driver: source %ux%u from row %u\n", last.width, last.height, last.y);
	}
}

int drmModeAtomicCommit(int fd, drmModeAtomicReqPtr req, uint32_t flags, void *user_data) {
	struct commit sent = commit;
	commit = (struct commit){0};
	bool flip = flags & DRM_MODE_PAGE_FLIP_EVENT;
	if (has_fault("no-atomic") || has_fault("atomic-refused")) {
		return -EINVAL;
	}
	if (flip && commit_has_fault(fd, &sent, "flips-refused")) {
		return -EINVAL;
	}
	if (has_fault("modes-refused") && (flags & DRM_MODE_ATOMIC_ALLOW_MODESET)) {
		return -EINVAL;
	}
	if (flip && sent.source.height != whole_of(sent.fb)->height && has_fault("scaler-overloaded")) {
		return -ENOSPC;
	}
	/* The flip is accepted and never completes. */
	if (has_fault("hang")) {
		return 0;
	}
	if (flip && commit_has_fault(fd, &sent, "hang")) {
		return flip_unless_hung(fd, &sent, flags, user_data);
	}
	tell_of_commit(fd, &sent, flags);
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
	int result = REAL(drmModeAddFB2WithModifiers)(
		fd, width, height, pixel_format, bo_handles, pitches, offsets, modifier, buf_id, flags);
	if (result == 0) {
		*whole_of(*buf_id) = (struct control_id){.width = width, .height = height};
	}
	return result;
}

static drmModeModeInfo make_mode(uint16_t width, uint16_t height, uint32_t refresh, uint32_t type) {
	drmModeModeInfo mode = {
		.clock = (width + 24U) * (height + 3U) * refresh / 1000,
		.hdisplay = width,
		.hsync_start = width + 8,
		.hsync_end = width + 16,
		.htotal = width + 24,
		.vdisplay = height,
		.vsync_start = height + 1,
		.vsync_end = height + 2,
		.vtotal = height + 3,
		.vrefresh = refresh,
		.type = type,
	};
	snprintf(mode.name, sizeof(mode.name), "%ux%u", width, height);
	return mode;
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
	/* A real one offers 1080p, which is too slow to draw under emulation. */
	if (connector && connector->count_modes >= 3 && has_fault("4k-display")) {
		connector->modes[0] = make_mode(3840, 2160, 75, DRM_MODE_TYPE_PREFERRED);
		connector->modes[1] = make_mode(384, 216, 75, DRM_MODE_TYPE_DRIVER);
		connector->modes[2] = make_mode(384, 216, 60, DRM_MODE_TYPE_DRIVER);
		connector->count_modes = 3;
	}
	bool flagged = connector && aspect_ratios_allowed && has_fault("aspect-ratios");
	for (int i = 0; flagged && i < connector->count_modes; i++) {
		connector->modes[i].flags |= DRM_MODE_FLAG_PIC_AR_16_9;
	}
	return connector;
}

static bool link_mended;

static void disguise(drmModePropertyRes *property, const char *name,
	const struct drm_mode_property_enum *entries, int count) {
	snprintf(property->name, sizeof(property->name), "%s", name);
	size_t size = (size_t)count * sizeof(*entries);
	property->enums = malloc(size);
	if (property->enums) {
		memcpy(property->enums, entries, size);
		property->count_enums = count;
	}
}

/* Every connector has "non-desktop" and "TILE", which stand in for properties that these lack. */
drmModePropertyPtr drmModeGetProperty(int fd, uint32_t propertyId) {
	static const struct drm_mode_property_enum ranges[] = {
		{10, "Automatic"}, {11, "Full"}, {12, "Limited 16:235"}};
	static const struct drm_mode_property_enum orientations[] = {
		{1, "Normal"}, {0, "Left Side Up"}};
	drmModePropertyRes *property = REAL(drmModeGetProperty)(fd, propertyId);
	static const struct {
		const char *name;
		uint32_t *id;
	} watched[] = {
		{"link-status", &link_property},
		{"ACTIVE", &active_property},
		{"FB_ID", &fb_property},
		{"SRC_Y", &src_y_property},
		{"SRC_W", &src_w_property},
		{"SRC_H", &src_h_property},
	};
	for (size_t i = 0; property && i < sizeof(watched) / sizeof(*watched); i++) {
		if (strcmp(property->name, watched[i].name) == 0) {
			*watched[i].id = propertyId;
		}
	}
	if (property && strcmp(property->name, "non-desktop") == 0 && has_fault("has-range")) {
		range_property = propertyId;
		disguise(property, "Broadcast RGB", ranges, 3);
	}
	if (property && strcmp(property->name, "non-desktop") == 0 && has_fault("left-side-up")) {
		disguise(property, "panel orientation", orientations, 2);
	}
	if (property && strcmp(property->name, "TILE") == 0 && has_fault("has-depth")) {
		depth_property = propertyId;
		snprintf(property->name, sizeof(property->name), "max bpc");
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

/* False if the property is a real one, for the kernel to set. */
static bool set_stand_in(uint32_t property, uint64_t value) {
	if (property == range_property) {
		fprintf(stderr, "driver: range %d\n", (int)value);
	} else if (property == depth_property) {
		fprintf(stderr, "driver: %d bits a colour\n", (int)value);
	}
	return property == range_property || property == depth_property;
}

/* With "scaler", the card is told to show the whole buffer, so that a dump shows all of it. */
static uint64_t note_property(uint32_t object, uint32_t property, uint64_t value) {
	const struct control_id *whole = whole_of(commit.fb);
	unsigned pixels = (unsigned)(value >> 16), unscaled = 0;
	if (property == src_y_property) {
		commit.source.y = pixels;
	} else if (property == src_w_property) {
		commit.source.width = pixels;
		unscaled = whole->width;
	} else if (property == src_h_property) {
		commit.source.height = pixels;
		unscaled = whole->height;
	} else {
		if (property == fb_property && value && commit.plane_count < SCREENS) {
			commit.planes[commit.plane_count] = object;
			commit.fbs[commit.plane_count++] = commit.fb = (uint32_t)value;
		} else if (property == active_property && commit.crtc_count < SCREENS) {
			commit.crtcs[commit.crtc_count++] = object;
		}
		return value;
	}
	return has_fault("scaler") ? (uint64_t)unscaled << 16 : value;
}

int drmModeAtomicAddProperty(
	drmModeAtomicReqPtr req, uint32_t object_id, uint32_t property_id, uint64_t value) {
	if (property_id == link_property && value == DRM_MODE_LINK_STATUS_GOOD &&
		has_fault("bad-link")) {
		link_mended = true;
		fputs("driver: link trained\n", stderr);
	}
	value = note_property(object_id, property_id, value);
	return set_stand_in(property_id, value)
		? 0
		: REAL(drmModeAtomicAddProperty)(req, object_id, property_id, value);
}

int drmModeConnectorSetProperty(
	int fd, uint32_t connector_id, uint32_t property_id, uint64_t value) {
	return set_stand_in(property_id, value)
		? 0
		: REAL(drmModeConnectorSetProperty)(fd, connector_id, property_id, value);
}
