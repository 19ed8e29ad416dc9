/* Lists the saved presets' files, and checks the name for a new one. */
#include "show/stored/saved.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

/* This is searched too, so that `check` and `render` see what the service has saved. */
#define SERVICE_FOLDER SERVICE_STATE_FOLDER "/" SAVED_FOLDER

static bool is_plain_name(const char *name) {
	struct target_ref target;
	char full[TARGET_NAME_MAX];
	snprintf(full, sizeof(full), "preset.%s", name);
	return target_find(full, &target) && strcmp(name, "true") != 0 && strcmp(name, "false") != 0;
}

static bool is_built_in(const char *name) {
	struct reader reader;
	struct library built_in = {0};
	reader_init(&reader, NULL, NULL);
	library_add_built_in(&reader, &built_in);
	bool found = library_find(&built_in, DEFINITION_PRESET, name, NULL) != NULL;
	reader_finish(&reader);
	return found;
}

bool saved_name_is_usable(const char *name, char *problem, size_t size) {
	if (!is_plain_name(name)) {
		snprintf(problem, size,
			"\"%.100s\" cannot be a name; start with a letter, and use at most %d of a-z, 0-9, _ "
			"and -",
			name, LIMIT_NAME);
		return false;
	}
	bool built_in = is_built_in(name);
	if (built_in) {
		snprintf(problem, size, "%s is a built-in preset; choose another name", name);
	}
	return !built_in;
}

static int is_playlist(const struct dirent *entry) {
	const char *dot = strrchr(entry->d_name, '.');
	return dot && strcmp(dot, SAVED_EXTENSION) == 0;
}

static void list_folder(struct reader *reader, struct library *library, const char *folder) {
	struct dirent **entries = NULL;
	int count = scandir(folder, &entries, is_playlist, alphasort);
	for (int i = 0; i < count; i++) {
		const char *file = entries[i]->d_name;
		char *name = arena_strndup(reader->scratch, file, strlen(file) - strlen(SAVED_EXTENSION));
		if (is_plain_name(name) && !names_find(&library->saved, name)) {
			struct saved_file *saved = arena_alloc(reader->scratch, 1, sizeof(*saved));
			saved->name = name;
			saved->path = arena_printf(reader->scratch, "%s/%s", folder, file);
			names_add(&library->saved, reader->scratch, name, saved);
		}
		free(entries[i]);
	}
	free((void *)entries);
}

void saved_list(struct reader *reader, struct library *library) {
	char folder[PATH_MAX];
	if (state_path(SAVED_FOLDER, folder)) {
		list_folder(reader, library, folder);
	}
	list_folder(reader, library, SERVICE_FOLDER);
}
