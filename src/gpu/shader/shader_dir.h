/* Reads a folder that is laid out like shaders/, whose files replace the embedded ones. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct shader_file {
	char *path; /* starting with the folder's own path */
	const char *name; /* the part of `path` below the folder, as an #include gives it */
	char *text;
};

struct shader_dir {
	struct shader_file *files;
	size_t count;
	char problem[512]; /* "" unless something could not be read */
};

/* Reads every shader below `folder`. Any thread may call it. Returns NULL if out of memory. */
struct shader_dir *shader_dir_read(const char *folder);
/* `dir` may be NULL. */
void shader_dir_destroy(struct shader_dir *dir);

bool shader_dir_equal(const struct shader_dir *a, const struct shader_dir *b);
