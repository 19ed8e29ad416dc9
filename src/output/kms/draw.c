#define LOG_MODULE "kms"
#include "output/kms/draw.h"

#include "base/clock.h"
#include "output/kms/screens.h"

/*
 * The frame that sets the mode is drawn at full size. It then serves as the buffer for the scaler's
 * test.
 */
static struct screen_size size_to_draw(const struct kms *kms, struct screen *screen) {
	struct screen_size full = pipeline_size(&screen->pipeline);
	struct screen_size size = choose_source(full, kms->output.detail);
	const struct scanout_frame *shown = &screen->swapchain.shown;
	if (pipeline_is_filled(&screen->pipeline, size) || screen->scaler_refused || !screen->on ||
		!shown->buffer) {
		return full;
	}
	if (size.width != screen->scalable.width || size.height != screen->scalable.height) {
		if (!screen->api->test_scaling(&kms->card, &screen->pipeline, shown->fb, size)) {
			screen_give_up_scaler(screen);
			return full;
		}
		log_debug("%s can enlarge %dx%d", screen->pipeline.name, size.width, size.height);
		screen->scalable = size;
	}
	return size;
}

static bool draw_screen(struct kms *kms, struct screen *screen) {
	struct screen_size size = size_to_draw(kms, screen);
	struct output_view view = {
		.screen = screen->index,
		.framebuffer = screen->swapchain.shadow.framebuffer,
		.width = size.width,
		.height = size.height,
		.bottom = pipeline_gl_bottom(&screen->pipeline, size),
	};
	if (!swapchain_begin(&screen->swapchain)) {
		return false;
	}
	kms->output.listener.draw(kms->output.listener.data, &view);
	if (!swapchain_end(&screen->swapchain, &kms->card, size)) {
		return false;
	}
	flip_queue_push(screen_queue(kms, screen), clock_now());
	return true;
}

/* The leader goes first, so that the others' drawing does not make it miss its refresh. */
void draw_screens(struct output *output) {
	struct kms *kms = (struct kms *)output;
	int leader = cadence_leader(&kms->cadence);
	kms->frame_lost = false;
	for (int i = 0; leader >= 0 && i < SCREENS_MAX && !kms->frame_lost; i++) {
		struct screen *screen = &kms->screens[(leader + i) % SCREENS_MAX];
		if (screen->held) {
			screen_discard_frame(kms, screen, &screen->swapchain.ready);
		}
		screen->held = flip_queue_has_room(screen_queue(kms, screen)) &&
			swapchain_has_room(&screen->swapchain);
		if (screen->held) {
			kms->frame_lost = !draw_screen(kms, screen);
		}
	}
}
