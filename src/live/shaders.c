/* With --shader-dir: watches the folder, and rebuilds the programs whose text has changed. */
#define LOG_MODULE "shader"
#include <stdlib.h>

#include "base/log.h"
#include "base/worker.h"
#include "gpu/program.h"
#include "live/state.h"

/* A change counts once the folder has been still from one look to the next. */
#define POLL_MS 200

struct shaders {
	struct live *live;
	const char *folder;
	struct worker worker;
};

static void *watch(void *data) {
	const struct shaders *shaders = data;
	struct shader_dir *before = NULL;
	bool sent = false;
	for (char unused; worker_await(&shaders->worker, &unused, 1, POLL_MS);) {
		struct shader_dir *now = shader_dir_read(shaders->folder);
		bool still = now && before && shader_dir_equal(now, before);
		if (still && !sent && worker_reply(&shaders->worker, (void *)&before, sizeof(void *))) {
			before = NULL;
		}
		sent = still;
		shader_dir_destroy(before);
		before = now;
	}
	shader_dir_destroy(before);
	return NULL;
}

static void take(struct live *live, struct shader_dir *dir) {
	if (dir->problem[0]) {
		log_error("%s", dir->problem);
		shader_dir_destroy(dir);
		return;
	}
	source_use_dir(dir, true);
	if (!live->attached) {
		return;
	}
	char message[PROGRAM_MESSAGE_MAX];
	int rebuilt = program_refresh(output_info(live->output)->gpu, message);
	if (message[0]) {
		live_tell(live, "%s", message);
	} else if (rebuilt > 0) {
		log_info("rebuilt %d program%s", rebuilt, rebuilt == 1 ? "" : "s");
		live_tell(live, "Shaders rebuilt");
	}
}

static struct shader_dir *collect(const struct shaders *shaders) {
	struct shader_dir *dir = NULL;
	return worker_collect(&shaders->worker, (void *)&dir, sizeof(void *)) ? dir : NULL;
}

static int on_change(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	struct shader_dir *dir = collect(data);
	if (dir) {
		take(((struct shaders *)data)->live, dir);
	}
	return 0;
}

static bool start(struct live *live) {
	if (!live->config->shader_dir) {
		return true;
	}
	struct shaders *shaders = live->shaders = calloc(1, sizeof(*shaders));
	if (!shaders) {
		log_errno("cannot watch the shaders");
		return false;
	}
	shaders->live = live;
	shaders->folder = live->config->shader_dir;
	return worker_start(&shaders->worker, live->loop, watch, on_change, shaders);
}

static void finish(struct live *live) {
	if (live->shaders) {
		worker_stop(&live->shaders->worker);
		for (struct shader_dir *dir; (dir = collect(live->shaders));) {
			shader_dir_destroy(dir);
		}
		worker_finish(&live->shaders->worker);
		free(live->shaders);
	}
}

const struct part shaders_part = {.start = start, .finish = finish};
