/*
 * A library that is preloaded beside Mesa's fake V3D device, which imitates only the Pi 4's GPU and
 * refuses compute jobs. This makes the device accept and drop them, as it does draws. With
 * FAKE_V3D=71 in the environment, the device says that it is the Pi 5's GPU.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <xf86drm.h>

/* From the kernel's v3d_drm.h, which Debian 12 does not ship. */
struct get_param {
	uint32_t param, pad;
	uint64_t value;
};
#define GET_PARAM DRM_IOWR(DRM_COMMAND_BASE + 0x04, struct get_param)
#define SUBMIT_CSD (DRM_COMMAND_BASE + 0x07)
enum {
	CORE_IDENT0 = 4,
	CORE_IDENT1 = 5,
	SUPPORTS_CSD = 8,
	SUPPORTS_CACHE_FLUSH = 9
};

int drmIoctl(int fd, unsigned long request, void *argument) {
	if (_IOC_NR(request) == SUBMIT_CSD) {
		return 0;
	}
	struct get_param *query = request == GET_PARAM ? argument : NULL;
	if (query && query->param >= SUPPORTS_CSD) {
		query->value = query->param <= SUPPORTS_CACHE_FLUSH;
		return 0;
	}
	int status = ioctl(fd, request, argument);
	const char *version = getenv("FAKE_V3D");
	if (query && version && strcmp(version, "71") == 0) {
		if (query->param == CORE_IDENT0) {
			query->value = (query->value & 0x00ffffff) | 7U << 24;
		} else if (query->param == CORE_IDENT1) {
			query->value = (query->value & ~0xfULL) | 1;
		}
	}
	return status;
}
