#include "cli/claims.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/utf8.h"
#include "cli/options.h"
#include "cli/outfile.h"
#include "gpu/shader_dir.h"

static bool stat_output(const char *path, struct stat *status) {
	return (strcmp(path, "-") == 0 ? fstat(STDOUT_FILENO, status) : stat(path, status)) == 0;
}

bool path_holds_file(const char *path) {
	struct stat status;
	return stat_output(path, &status) && S_ISREG(status.st_mode);
}

static void add(struct claims *claims, struct claim claim) {
	claims->items = arena_grow(claims->arena, claims->items, claims->count, sizeof(claim));
	claim.path = arena_strdup(claims->arena, claim.path);
	claim.destination = claim.destination ? arena_strdup(claims->arena, claim.destination) : NULL;
	claims->items[claims->count++] = claim;
}

void claims_add_input(struct claims *claims, const char *path, const char *role) {
	struct stat status;
	if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
		add(claims, (struct claim){path, role, NULL, status.st_dev, status.st_ino});
	}
}

void claims_add_show(struct claims *claims, const struct show *show) {
	for (size_t i = 0; i < show->file_count; i++) {
		claims_add_input(claims, show->files[i], "which the show reads");
	}
}

void claims_init(struct claims *claims, const struct options *options) {
	*claims = (struct claims){.command = options->command, .arena = arena_create()};
	if (options->audio) {
		claims_add_input(claims, options->audio, "which --audio reads");
	}
	struct shader_dir *shaders = options->shader_dir ? shader_dir_read(options->shader_dir) : NULL;
	for (size_t i = 0; shaders && i < shaders->count; i++) {
		claims_add_input(claims, shaders->files[i].path, "which --shader-dir reads");
	}
	shader_dir_destroy(shaders);
}

void claims_finish(struct claims *claims) {
	arena_destroy(claims->arena);
}

/* False for a pipe or a device, which can be shared, and for a path that cannot be written. */
static bool identify(const char *path, char destination[PATH_MAX], struct claim *claim) {
	struct stat status;
	*claim = (struct claim){.path = path};
	if (stat_output(path, &status)) {
		claim->device = status.st_dev;
		claim->inode = status.st_ino;
		return S_ISREG(status.st_mode);
	}
	claim->destination = destination;
	return path_destination(path, destination);
}

static bool are_same_file(const struct claim *a, const struct claim *b) {
	if (a->destination || b->destination) {
		return a->destination && b->destination && strcmp(a->destination, b->destination) == 0;
	}
	return a->device == b->device && a->inode == b->inode;
}

static const char *describe(const struct claims *claims, const char *path) {
	char *quoted = arena_printf(claims->arena, "\"%s\"", path);
	utf8_make_printable(quoted);
	return strcmp(path, "-") == 0 ? "standard output" : quoted;
}

bool claims_allow(const struct claims *claims, const char *path) {
	char destination[PATH_MAX];
	struct claim output;
	if (!identify(path, destination, &output)) {
		return true;
	}
	for (size_t i = 0; i < claims->count; i++) {
		const struct claim *claim = &claims->items[i];
		if (are_same_file(claim, &output)) {
			usage_error(claims->command,
				"%s would be overwritten: it is the same file as %s, %s; name another output",
				describe(claims, path), describe(claims, claim->path), claim->role);
			return false;
		}
	}
	return true;
}

bool claims_add_output(struct claims *claims, const char *path, const char *role) {
	if (!claims_allow(claims, path)) {
		return false;
	}
	char destination[PATH_MAX];
	struct claim claim;
	if (identify(path, destination, &claim)) {
		claim.role = role;
		add(claims, claim);
	}
	return true;
}
