/* The thread answers each requested size with a font, and destroys the fonts sent back to it. */
#include "live/overlay/font_loader.h"

/* To the thread, a size to load or a font to destroy. From the thread, the font that it loaded. */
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
		message.font = font_create(message.size, FONT_THREADED);
		if (!worker_reply(&loader->worker, &message, sizeof(message))) {
			font_destroy(message.font);
		}
	}
	return NULL;
}

static int on_loaded(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	struct font_loader *loader = data;
	struct font_message reply;
	if (worker_collect(&loader->worker, &reply, sizeof(reply))) {
		loader->pending = reply.font;
		loader->loaded = true;
	}
	return 0;
}

bool font_loader_init(struct font_loader *loader, sd_event *loop) {
	return worker_start(&loader->worker, loop, work, on_loaded, loader);
}

void font_loader_finish(struct font_loader *loader) {
	worker_stop(&loader->worker);
	for (struct font_message reply; worker_collect(&loader->worker, &reply, sizeof(reply));) {
		font_destroy(reply.font);
	}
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
