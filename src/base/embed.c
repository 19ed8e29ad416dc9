#include "base/embed.h"

#include <string.h>

const char *embed_find(const char *path) {
	for (const struct embedded_file *file = embedded_files; file->path; file++) {
		if (strcmp(file->path, path) == 0) {
			return file->text;
		}
	}
	return NULL;
}
