/* An OpenGL ES 3.1 context, what it can do, and what has been allocated in it. */
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "gpu/spares.h"

/* EGL attributes that ask for OpenGL ES 3.1. */
#define GPU_CONTEXT_VERSION EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1

struct gpu_caps {
	double power; /* a guess from the name; see gpu/quality.h */
	bool narrow_images; /* r16f and rg16f images can be written */
	bool fast_shared; /* shared memory is on the chip, and a group has 32 KiB of it */
	bool many_registers; /* a thread may keep far more values than a Raspberry Pi's */
	uint32_t idle_threads; /* a pass with fewer than this leaves part of the GPU idle */
	bool timers;
	int texture_side;
	size_t storage_bytes; /* the largest storage buffer */
};

struct program_cache;

struct gpu {
	EGLDisplay display;
	EGLContext context;
	const char *renderer;
	struct gpu_caps caps;
	struct program_cache *programs;
	struct spares spares;
	size_t bytes; /* in buffers and textures, the spares included */
	/* Set by any allocation or compilation that fails, so that a run of them needs one check. */
	bool failed;
};

/* A context with no display, on a real GPU if there is one. On failure, logs the fix: NULL. */
struct gpu *gpu_create_headless(void);

/*
 * A context on an initialised display, which it then owns, and terminates even on failure.
 * `config` may be EGL_NO_CONFIG_KHR. The context is made current with no surface.
 * Logs the fix and returns NULL without OpenGL ES 3.1.
 */
struct gpu *gpu_create(EGLDisplay display, EGLConfig config);

/* The current context, which stays its maker's: no `display` or `context`. Fails as above. */
struct gpu *gpu_borrow(void);

void gpu_destroy(struct gpu *gpu);
