/* The thread answers each requested size with a font, and destroys the fonts sent back to it. */
#include "live/overlay/font_loader.h"

/* Asks the thread either to load a font of this size, or to destroy this font. */
struct font_message {
	int size;
	struct font *font;
};

static void *work(void *data) {
	const struct font_loader *loader = data;
	struct font_message message;
	while (worker_await(&loader->worker, &message, sizeof(message), -1)) {
		if (message.font) {
			font_destroy(message.font);
			continue;
		}
		struct font *font = font_create(message.size, FONT_THREADED);
		worker_reply(&loader->worker, (void *)&font);
	}
	return NULL;
}

static void on_loaded(void *data, void *reply) {
	struct font_loader *loader = data;
	loader->pending = *(struct font **)reply;
	loader->loaded = true;
}

static void discard(void *reply) {
	font_destroy(*(struct font **)reply);
}

bool font_loader_init(struct font_loader *loader, sd_event *loop) {
	return worker_start(&loader->worker, loop,
		(struct worker_config){work, sizeof(struct font *), on_loaded, discard, loader});
}

void font_loader_finish(struct font_loader *loader) {
	worker_finish(&loader->worker);
	font_destroy(loader->pending);
	font_destroy(loader->font);
}

bool font_loader_update(struct font_loader *loader, int size) {
	bool replaced = loader->loaded;
	if (replaced) {
		struct font_message old = {.font = loader->font};
		if (old.font && !worker_send(&loader->worker, &old, sizeof(old))) {
			font_destroy(old.font);
		}
		loader->font = loader->pending;
		loader->pending = NULL;
		loader->loading = loader->loaded = false;
	}
	if (!loader->loading && loader->size != size) {
		struct font_message request = {.size = size};
		loader->size = size;
		loader->loading = worker_send(&loader->worker, &request, sizeof(request));
	}
	return replaced;
}
