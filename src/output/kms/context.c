#include "output/kms/context.h"

#define CONFIGS_MAX 256

/* Asking for 8 bits also matches 10, and alpha, so the format itself has to be compared. */
static bool find_config(EGLDisplay display, EGLConfig *found) {
	const EGLint wanted[] = {
		EGL_SURFACE_TYPE, EGL_WINDOW_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE};
	EGLConfig configs[CONFIGS_MAX];
	EGLint count = 0;
	eglChooseConfig(display, wanted, configs, CONFIGS_MAX, &count);
	/* They come sorted, those with no depth buffer and no multisampling first. */
	for (int i = 0; i < count; i++) {
		EGLint format = 0;
		eglGetConfigAttrib(display, configs[i], EGL_NATIVE_VISUAL_ID, &format);
		if (format == SCANOUT_FORMAT) {
			*found = configs[i];
			return true;
		}
	}
	return false;
}

bool kms_context_init(
	struct kms_context *context, const struct card *card, struct problem *problem) {
	*context = (struct kms_context){.device = gbm_create_device(card->fd)};
	EGLDisplay display = context->device
		? eglGetPlatformDisplay(EGL_PLATFORM_GBM_KHR, context->device, NULL)
		: EGL_NO_DISPLAY;
	if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
		return problem_set(problem, PROBLEM_BROKEN,
			"no OpenGL driver for %s; install libegl-mesa0 and libgl1-mesa-dri, or for "
			"NVIDIA's own driver libnvidia-egl-gbm1",
			card->path);
	}
	if (!find_config(display, &context->config)) {
		eglTerminate(display);
		return problem_set(problem, PROBLEM_BROKEN,
			"the OpenGL driver for %s cannot draw 8-bit RGB with OpenGL ES; choose another "
			"card with --card",
			card->path);
	}
	context->gpu = gpu_create(display, context->config);
	return context->gpu || problem_set(problem, PROBLEM_BROKEN, "cannot draw on %s", card->path);
}

void kms_context_finish(struct kms_context *context) {
	if (context->gpu) {
		gpu_destroy(context->gpu);
	}
	if (context->device) {
		gbm_device_destroy(context->device);
	}
	*context = (struct kms_context){0};
}
