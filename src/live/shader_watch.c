/* A thread polls the folder and reads its files. The GPU's compile thread does the rebuilding. */
#define LOG_MODULE "shader"
#include "live/shader_watch.h"

#include "base/log.h"
#include "gpu/program.h"

/* A change counts once the folder has stayed the same from one poll to the next. */
#define POLL_MS 200

static void *poll_folder(void *data) {
	const struct shader_watch *watch = data;
	struct shader_dir *before = NULL;
	bool sent = false;
	for (char unused; worker_await(&watch->worker, &unused, 1, POLL_MS);) {
		struct shader_dir *now = shader_dir_read(watch->folder);
		bool settled = now && before && shader_dir_equal(now, before);
		if (settled && !sent) {
			worker_reply(&watch->worker, (void *)&before);
			before = NULL;
		}
		sent = settled;
		shader_dir_destroy(before);
		before = now;
	}
	shader_dir_destroy(before);
	return NULL;
}

static void discard(void *reply) {
	shader_dir_destroy(*(struct shader_dir **)reply);
}

static void on_change(void *data, void *reply) {
	struct shader_watch *watch = data;
	struct shader_dir *dir = *(struct shader_dir **)reply;
	if (dir->problem[0]) {
		log_error("%s", dir->problem);
		shader_dir_destroy(dir);
	} else {
		source_use_dir(dir, true);
		watch->changed = true;
	}
}

void shader_watch_update(struct shader_watch *watch, struct gpu *gpu) {
	if (watch->changed) {
		watch->changed = false;
		programs_refresh(gpu);
	}
	struct refresh_result result;
	if (!programs_poll_refresh(gpu, &result)) {
		return;
	}
	if (result.message[0]) {
		toast_show(watch->toast, "%s", result.message);
	} else if (result.rebuilt > 0) {
		log_info("rebuilt %d program%s", result.rebuilt, result.rebuilt == 1 ? "" : "s");
		toast_show(watch->toast, "Shaders rebuilt");
	}
}

bool shader_watch_start(
	struct shader_watch *watch, sd_event *loop, const char *folder, struct toast *toast) {
	*watch = (struct shader_watch){.folder = folder, .toast = toast};
	return worker_start(&watch->worker, loop,
		(struct worker_config){
			poll_folder, sizeof(struct shader_dir *), on_change, discard, watch});
}

void shader_watch_finish(struct shader_watch *watch) {
	worker_finish(&watch->worker);
}
