/*
 * A library that is preloaded ahead of a fake V3D device. At exit, it prints the most bytes that
 * the GPU's buffers and the heap have held together. The emulator's own memory is in neither.
 */
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <xf86drm.h>

/* From the kernel's v3d_drm.h, which Debian 12 does not ship. */
struct create_buffer {
	uint32_t size, flags, handle, offset;
};
#define CREATE_BUFFER DRM_IOWR(DRM_COMMAND_BASE + 0x02, struct create_buffer)

#define HANDLES_MAX 65536

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint32_t sizes[HANDLES_MAX];
static size_t buffer_bytes, peak_buffer_bytes, peak_heap_bytes;

static void set_size(uint32_t handle, uint32_t size) {
	if (handle >= HANDLES_MAX) {
		abort();
	}
	pthread_mutex_lock(&lock);
	buffer_bytes = buffer_bytes - sizes[handle] + size;
	sizes[handle] = size;
	struct mallinfo2 heap = mallinfo2();
	if (buffer_bytes + heap.arena + heap.hblkhd > peak_buffer_bytes + peak_heap_bytes) {
		peak_buffer_bytes = buffer_bytes;
		peak_heap_bytes = heap.arena + heap.hblkhd;
	}
	pthread_mutex_unlock(&lock);
}

int drmIoctl(int fd, unsigned long request, void *argument) {
	int (*next)(int, unsigned long, void *) = NULL;
	*(void **)&next = dlsym(RTLD_NEXT, "drmIoctl");
	if (request == DRM_IOCTL_GEM_CLOSE) {
		set_size(((const struct drm_gem_close *)argument)->handle, 0);
	}
	int status = next(fd, request, argument);
	if (request == CREATE_BUFFER && status == 0) {
		const struct create_buffer *created = argument;
		set_size(created->handle, created->size);
	}
	return status;
}

__attribute__((destructor)) static void report(void) {
	fprintf(stderr, "peak: buffers %zu, heap %zu\n", peak_buffer_bytes, peak_heap_bytes);
}
