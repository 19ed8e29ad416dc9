/* Saves the live state as a preset. */
#define LOG_MODULE "save"
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "base/utf8.h"
#include "live/state.h"
#include "show/macro_map.h"
#include "show/saved.h"
#include "show/stored/saved_writer.h"

/* Of the name of the preset that an unnamed save comes from. It leaves room for a time and a
 * number. */
#define STEM_MAX 40

/* One save, on its way to the file writer's thread and back. */
struct save {
	struct arena *arena; /* holds all that the preset points to, since its show may be freed */
	struct preset preset;
	bool unnamed;
	struct saved_paths paths;
};

static void *duplicate(struct arena *arena, const void *bytes, size_t size) {
	return bytes ? memcpy(arena_alloc(arena, size, 1), bytes, size) : NULL;
}

/* What is on screen now, with knobs and macros worked in, and drift stopped. */
static struct preset capture(struct arena *arena, const struct control *control, const char *name) {
	struct look look = control_look(control);
	struct preset preset = *look.preset;
	preset.name = arena_strdup(arena, name);
	preset.description = arena_strdup(arena, preset.description);
	preset.image_path = "";
	memcpy(preset.values, look.values, sizeof(preset.values));
	memset(preset.drift, 0, sizeof(preset.drift));

	struct macro_map *map = macro_map_copy(arena, preset.macro_map);
	memcpy(map->applied, look.macros, sizeof(map->applied));
	preset.macro_map = map;

	struct palette *palette = &preset.assets.palette;
	palette->stops = duplicate(arena, palette->stops, palette->count * sizeof(*palette->stops));
	struct image *image = &preset.assets.image;
	image->pixels = duplicate(arena, image->pixels, (size_t)image->width * (size_t)image->height);
	return preset;
}

static void release_preset(struct save *save) {
	if (save && save->arena) {
		arena_destroy(save->arena);
		save->arena = NULL;
	}
}

static bool write_preset(struct file_writer_job *job) {
	struct save *save = job->subject;
	char folder[PATH_MAX];
	bool saved = false;
	if (!saved_name_is_usable(save->preset.name, job->outcome, sizeof(job->outcome))) {
		job->refused = true;
	} else if (!state_path(SAVED_FOLDER, folder)) {
		snprintf(job->outcome, sizeof(job->outcome), FILE_WRITER_NOWHERE);
	} else if (!(saved = saved_write(
					 save->arena, folder, save->preset, save->unnamed, &save->paths))) {
		snprintf(job->outcome, sizeof(job->outcome), "cannot write %.900s: %m", save->paths.file);
	}
	release_preset(save);
	return saved;
}

static void report_saved(struct live *live, const struct saved_paths *paths, uint64_t ticket) {
	const char *earlier = paths->earlier[0] ? paths->earlier : NULL;
	if (earlier) {
		log_info("saved %s; the earlier version is kept as %s", paths->file, earlier);
		live_tell(
			live, "Saved %s; the earlier one is %s", basename(paths->file), basename(earlier));
	} else {
		log_info("saved %s", paths->file);
		live_tell(live, "Saved %s", basename(paths->file));
	}
	if (ticket) {
		server_reply(live->server, ticket,
			json_pack(
				"{so so}", "file", text_to_json(paths->file), "earlier", text_to_json(earlier)));
	}
}

static void on_done(const struct file_writer_job *job) {
	struct live *live = job->data;
	struct save *save = job->subject;
	release_preset(save);
	if (job->saved) {
		live->saved_since_reading = true;
		report_saved(live, &save->paths, job->ticket);
		return;
	}
	live_tell(live, "Not saved: %s", job->outcome);
	if (job->ticket) {
		server_refuse(
			live->server, job->ticket, job->refused ? REFUSED_MISTAKE : REFUSED_NOW, job->outcome);
	}
}

static void submit(struct live *live, const char *name, bool unnamed, uint64_t ticket) {
	struct save *save = calloc(1, sizeof(*save));
	if (save) {
		save->arena = arena_create();
		save->preset = capture(save->arena, player_control(live->player), name);
		save->unnamed = unnamed;
	}
	struct file_writer_job job = {
		.write = write_preset, .subject = save, .done = on_done, .data = live, .ticket = ticket};
	snprintf(job.name, sizeof(job.name), "%s", name);
	file_writer_submit(live->file_writer, job);
}

static void act(struct live *live, const struct target_ref *action) {
	if (action->index != ACTION_SAVE) {
		return;
	}
	const struct preset *preset = control_look(player_control(live->player)).preset;
	char name[LIMIT_NAME + 1];
	int length = snprintf(name, sizeof(name), "%.*s", STEM_MAX, preset->name);
	time_t now = time(NULL);
	struct tm local;
	if (localtime_r(&now, &local)) {
		strftime(name + length, sizeof(name) - (size_t)length, "-" SAVED_TIME_FORMAT, &local);
	}
	submit(live, name, true, 0);
}

static bool request(struct live *live, uint64_t ticket, const struct request *request) {
	if (request->kind != REQUEST_SAVE) {
		return false;
	}
	/* With room to be too long, and so to be refused. */
	char name[LIMIT_NAME + 2];
	snprintf(name, sizeof(name), "%s", request->name);
	utf8_make_lower(name);
	if (show_defines(live->show, name)) {
		char problem[REQUEST_PROBLEM_MAX];
		snprintf(problem, sizeof(problem),
			"the playlist defines %s, and that would be played in place of the saved one; choose "
			"another name",
			name);
		server_refuse(live->server, ticket, REFUSED_MISTAKE, problem);
	} else {
		submit(live, name, false, ticket);
	}
	return true;
}

const struct part saving_part = {.act = act, .request = request};
