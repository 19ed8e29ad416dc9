/* The shaders in a folder that is laid out like shaders/, to stand in for the embedded ones. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct shader_file {
	char *path; /* as a person would open it */
	const char *name; /* the end of that, as an #include gives it */
	char *text;
};

struct shader_dir {
	struct shader_file *files;
	size_t count;
	char problem[512]; /* "" unless something could not be read */
};

/* Reads every shader below `folder`. Thread-safe, and logs nothing. NULL if out of memory. */
struct shader_dir *shader_dir_read(const char *folder);
/* Takes NULL. */
void shader_dir_destroy(struct shader_dir *dir);

bool shader_dir_equal(const struct shader_dir *a, const struct shader_dir *b);
