/* Reads a folder of shaders into memory, within limits on its depth and size. */
#include "gpu/shader/shader_dir.h"

#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/maths.h"

#define DEPTH_MAX 4
#define ENTRIES_MAX 10000
#define SIZE_MAX_KIB 1024

/* Hidden files do not count, because editors keep their own beside the file being edited. */
static bool is_shader(const char *name) {
	static const char *const endings[] = {".comp", ".frag", ".vert", ".glsl", ".h"};
	const char *dot = strrchr(name, '.');
	for (size_t i = 0; dot && name[0] != '.' && i < COUNT_OF(endings); i++) {
		if (strcmp(dot, endings[i]) == 0) {
			return true;
		}
	}
	return false;
}

static void set_problem(struct shader_dir *dir, const char *path, const char *problem) {
	snprintf(dir->problem, sizeof(dir->problem), "%.400s: %s", path, problem);
}

static void add_file(struct shader_dir *dir, const FTSENT *entry, size_t folder_length) {
	if (entry->fts_statp->st_size > (off_t)SIZE_MAX_KIB * 1024) {
		set_problem(dir, entry->fts_path, "it is too large for a shader");
		return;
	}
	struct shader_file *files = reallocarray(dir->files, dir->count + 1, sizeof(*files));
	dir->files = files ? files : dir->files;
	char *path = strdup(entry->fts_path);
	size_t size = 0;
	char *bytes = file_load(entry->fts_path, &size);
	char *text = bytes ? strndup(bytes, size) : NULL;
	free(bytes);
	if (!files || !path || !text) {
		set_problem(dir, entry->fts_path, "it cannot be read");
		free(path);
		free(text);
		return;
	}
	const char *name = path + folder_length;
	files[dir->count++] = (struct shader_file){path, name + strspn(name, "/"), text};
}

static int by_name(const FTSENT **a, const FTSENT **b) {
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void read_tree(struct shader_dir *dir, char *folder) {
	FTS *walk = fts_open((char *[]){folder, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
	FTSENT *entry = walk ? fts_read(walk) : NULL;
	if (!entry || entry->fts_info != FTS_D) {
		set_problem(dir, folder, "there is no such folder; name a copy of Throng's shaders/");
	}
	for (int seen = 0; !dir->problem[0] && (entry = fts_read(walk)); seen++) {
		if (seen == ENTRIES_MAX) {
			set_problem(dir, folder, "it holds too many files; name a copy of Throng's shaders/");
		} else if (entry->fts_info == FTS_D &&
			(entry->fts_level >= DEPTH_MAX || entry->fts_name[0] == '.')) {
			fts_set(walk, entry, FTS_SKIP);
		} else if (entry->fts_info == FTS_F && is_shader(entry->fts_name)) {
			add_file(dir, entry, strlen(folder));
		}
	}
	if (walk) {
		fts_close(walk);
	}
}

struct shader_dir *shader_dir_read(const char *folder) {
	struct shader_dir *dir = calloc(1, sizeof(*dir));
	char *copy = strdup(folder);
	if (dir && copy) {
		read_tree(dir, copy);
	} else {
		free(dir);
		dir = NULL;
	}
	free(copy);
	return dir;
}

void shader_dir_destroy(struct shader_dir *dir) {
	for (size_t i = 0; dir && i < dir->count; i++) {
		free(dir->files[i].path);
		free(dir->files[i].text);
	}
	if (dir) {
		free(dir->files);
	}
	free(dir);
}

bool shader_dir_equal(const struct shader_dir *a, const struct shader_dir *b) {
	bool equal = a->count == b->count && strcmp(a->problem, b->problem) == 0;
	for (size_t i = 0; equal && i < a->count; i++) {
		equal = strcmp(a->files[i].path, b->files[i].path) == 0 &&
			strcmp(a->files[i].text, b->files[i].text) == 0;
	}
	return equal;
}
