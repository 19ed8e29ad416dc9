#define LOG_MODULE "ctl"
#include "cli/ctl_snapshot.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/log.h"
#include "offline/files/outfile.h"
#include "offline/files/overwrite_guard.h"

#define SIDE_MAX 16384

bool ctl_snapshot_save(struct client *client, const json_t *shape, const char *path) {
	json_int_t width = json_integer_value(json_object_get(shape, "width"));
	json_int_t height = json_integer_value(json_object_get(shape, "height"));
	if (width < 1 || width > SIDE_MAX || height < 1 || height > SIDE_MAX) {
		log_error("the player at %s sent no picture", client->path);
		return false;
	}
	size_t size = (size_t)(width * height * 4);
	uint8_t *pixels = malloc(size);
	if (!pixels) {
		log_errno("cannot hold the picture");
		return false;
	}
	bool saved = client_read(client, pixels, size) &&
		outfile_save_png(path, &(struct frame){pixels, (int)width, (int)height});
	free(pixels);
	return saved;
}

/*
 * The status shows `?` for each byte of a path that is not printable UTF-8. So the path is used as
 * a glob pattern, in which `?` matches any byte.
 */
static void guard_players_file(struct overwrite_guard *guard, const char *path) {
	char *pattern = arena_alloc(guard->arena, strlen(path) + 1, 2);
	for (char *end = pattern; *path; path++) {
		if (strchr("\\*[", *path)) {
			*end++ = '\\';
		}
		*end++ = *path;
	}
	glob_t matches = {0};
	glob(pattern, 0, NULL, &matches);
	for (size_t i = 0; i < matches.gl_pathc; i++) {
		overwrite_guard_add_input(guard, matches.gl_pathv[i], "which the player reads");
	}
	globfree(&matches);
}

int ctl_snapshot_check_path(struct client *client, const char *path) {
	if (!path_holds_file(path)) {
		return STATUS_DONE;
	}
	/*
	 * The status does not list saved presets, learned bindings or a playlist that failed to load,
	 * so every .cfg file is protected.
	 */
	char destination[PATH_MAX];
	if (path_destination(path, destination) && path_has_extension(destination, ".cfg")) {
		usage_error(
			"\"%s\" would be overwritten: it is a playlist or a file of settings; name a .png file",
			path);
		return STATUS_USAGE;
	}
	json_t *status;
	int result = client_ask(client, "status\n", &status);
	struct overwrite_guard guard;
	overwrite_guard_init(&guard, NULL);
	const json_t *files = json_object_get(status, "files");
	for (size_t i = 0; i < json_array_size(files); i++) {
		const char *file = json_string_value(json_array_get(files, i));
		guard_players_file(&guard, file ? file : "");
	}
	if (result == STATUS_DONE && !overwrite_guard_allows(&guard, path)) {
		result = STATUS_USAGE;
	}
	overwrite_guard_finish(&guard);
	json_decref(status);
	return result;
}
