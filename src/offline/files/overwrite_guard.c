#include "offline/files/overwrite_guard.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/usage.h"
#include "base/utf8.h"
#include "gpu/shader/shader_dir.h"
#include "offline/files/outfile.h"

static bool stat_output(const char *path, struct stat *status) {
	return (strcmp(path, "-") == 0 ? fstat(STDOUT_FILENO, status) : stat(path, status)) == 0;
}

bool path_holds_file(const char *path) {
	struct stat status;
	return stat_output(path, &status) && S_ISREG(status.st_mode);
}

static void add(struct overwrite_guard *guard, struct guarded_file file) {
	guard->items = arena_grow(guard->arena, guard->items, guard->count, sizeof(file));
	file.path = arena_strdup(guard->arena, file.path);
	file.destination = file.destination ? arena_strdup(guard->arena, file.destination) : NULL;
	guard->items[guard->count++] = file;
}

void overwrite_guard_add_input(struct overwrite_guard *guard, const char *path, const char *role) {
	struct stat status;
	if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
		add(guard, (struct guarded_file){path, role, NULL, status.st_dev, status.st_ino});
	}
}

void overwrite_guard_add_show(struct overwrite_guard *guard, const struct show *show) {
	for (size_t i = 0; i < show->file_count; i++) {
		overwrite_guard_add_input(guard, show->files[i], "which the show reads");
	}
}

void overwrite_guard_init(struct overwrite_guard *guard, const char *shader_dir) {
	*guard = (struct overwrite_guard){.arena = arena_create()};
	struct shader_dir *shaders = shader_dir ? shader_dir_read(shader_dir) : NULL;
	for (size_t i = 0; shaders && i < shaders->count; i++) {
		overwrite_guard_add_input(guard, shaders->files[i].path, "which --shader-dir reads");
	}
	shader_dir_destroy(shaders);
}

void overwrite_guard_finish(struct overwrite_guard *guard) {
	arena_destroy(guard->arena);
}

/* Returns false for what needs no guard: a pipe, a device, or a path that cannot be written. */
static bool identify(const char *path, char destination[PATH_MAX], struct guarded_file *file) {
	struct stat status;
	*file = (struct guarded_file){.path = path};
	if (stat_output(path, &status)) {
		file->device = status.st_dev;
		file->inode = status.st_ino;
		return S_ISREG(status.st_mode);
	}
	file->destination = destination;
	return path_destination(path, destination);
}

static bool are_same_file(const struct guarded_file *a, const struct guarded_file *b) {
	if (a->destination || b->destination) {
		return a->destination && b->destination && strcmp(a->destination, b->destination) == 0;
	}
	return a->device == b->device && a->inode == b->inode;
}

static const char *describe(const struct overwrite_guard *guard, const char *path) {
	char *quoted = arena_printf(guard->arena, "\"%s\"", path);
	utf8_make_printable(quoted);
	return strcmp(path, "-") == 0 ? "standard output" : quoted;
}

bool overwrite_guard_allows(const struct overwrite_guard *guard, const char *path) {
	char destination[PATH_MAX];
	struct guarded_file output;
	if (!identify(path, destination, &output)) {
		return true;
	}
	for (size_t i = 0; i < guard->count; i++) {
		const struct guarded_file *file = &guard->items[i];
		if (are_same_file(file, &output)) {
			usage_error(
				"%s would be overwritten: it is the same file as %s, %s; name another output",
				describe(guard, path), describe(guard, file->path), file->role);
			return false;
		}
	}
	return true;
}

bool overwrite_guard_add_output(struct overwrite_guard *guard, const char *path, const char *role) {
	if (!overwrite_guard_allows(guard, path)) {
		return false;
	}
	char destination[PATH_MAX];
	struct guarded_file file;
	if (identify(path, destination, &file)) {
		file.role = role;
		add(guard, file);
	}
	return true;
}
