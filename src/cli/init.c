/* `throng init`: writes a playlist to start from. */
#define LOG_MODULE "init"
#include <string.h>
#include <sys/stat.h>

#include "base/arena.h"
#include "base/embed.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/run.h"
#include "offline/files/outfile.h"

#define STARTER "playlists/starter.cfg"
#define SHELL_SAFE "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-"

/* Quotes the path for a shell. */
static const char *quoted(struct arena *arena, const char *path) {
	path = path[0] == '-' ? arena_printf(arena, "./%s", path) : path;
	if (!path[strspn(path, SHELL_SAFE)]) {
		return path;
	}
	const char *text = "'";
	for (const char *mark; (mark = strchr(path, '\'')); path = mark + 1) {
		text = arena_printf(arena, "%s%.*s'\\''", text, (int)(mark - path), path);
	}
	return arena_printf(arena, "%s%s'", text, path);
}

static bool write_starter(char *path) {
	file_make_folders(path);
	FILE *file = fopen(path, "wxe");
	if (!file) {
		if (errno == EEXIST) {
			log_error("\"%s\" is already there, and is left as it is; name another folder", path);
		} else {
			log_errno("cannot write \"%s\"", path);
		}
		return false;
	}
	fputs(embed_find(STARTER), file);
	bool written = outfile_close_stream(file, path);
	if (!written) {
		remove(path);
	}
	return written;
}

static void print_next_steps(const char *path) {
	printf("Wrote %s. Open it in a text editor, and then:\n\n", path);
	printf("  Watch it in a window, as you edit  throng-preview %s\n", path);
	printf("  Look for mistakes                  throng check %s\n", path);
	printf("  See its presets side by side       throng sheet %s --output sheet.png\n", path);
	printf("  Play it with no desktop            throng play %s\n", path);
}

int run_init(const struct options *options) {
	const char *folder = options->operand;
	if (!folder || !*folder) {
		usage_error("init needs a folder; write `throng init my-show`, or . for here");
		return STATUS_USAGE;
	}
	struct stat status;
	if (stat(folder, &status) == 0 ? !S_ISDIR(status.st_mode)
								   : path_has_extension(folder, ".cfg")) {
		usage_error("\"%s\" names a file; name the folder that is to hold playlist.cfg", folder);
		return STATUS_USAGE;
	}
	struct arena *arena = arena_create();
	char *path = arena_printf(
		arena, "%s%splaylist.cfg", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
	bool written = write_starter(path);
	if (written) {
		print_next_steps(quoted(arena, path));
	}
	arena_destroy(arena);
	return written ? STATUS_DONE : STATUS_FAILED;
}
