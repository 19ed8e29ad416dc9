/* Preloaded in the guest, this gives its one driver the faults of others, as $FAULT names them. */
#include <dlfcn.h>
#include <errno.h>
#include <gbm.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static bool has_fault(const char *name) {
	const char *fault = getenv("FAULT");
	return fault && strcmp(fault, name) == 0;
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
	/* The flip is accepted and never completes, from the moment that the test makes this file. */
	if (has_fault("hang") && access("/run/hang", F_OK) == 0) {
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
