/* Finds saved presets. A file is read only when its name is used, so a bad one harms no other. */
#include "show/saved.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "show/value.h"

/* So that `check` and `render`, run by hand, see what the service has saved. */
#define SERVICE_FOLDER SERVICE_STATE_FOLDER "/" SAVED_FOLDER

static bool is_plain_name(const char *name) {
	struct target_ref target;
	char full[TARGET_NAME_MAX];
	snprintf(full, sizeof(full), "preset.%s", name);
	return target_find(full, &target) && strcmp(name, "true") != 0 && strcmp(name, "false") != 0;
}

static bool is_built_in(const char *name) {
	struct reader reader;
	reader_init(&reader, NULL);
	read_built_in_library(&reader);
	bool found = names_find(&reader.built_in.preset_names, name) != NULL;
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

static void list_folder(struct reader *reader, const char *folder) {
	struct dirent **entries = NULL;
	int count = scandir(folder, &entries, is_playlist, alphasort);
	for (int i = 0; i < count; i++) {
		const char *file = entries[i]->d_name;
		char *name = arena_strndup(reader->scratch, file, strlen(file) - strlen(SAVED_EXTENSION));
		if (is_plain_name(name) && !names_find(&reader->saved_names, name)) {
			struct saved *saved = arena_alloc(reader->scratch, 1, sizeof(*saved));
			saved->name = name;
			saved->path = arena_printf(reader->scratch, "%s/%s", folder, file);
			*reader->saved_end = saved;
			reader->saved_end = &saved->next;
			names_add(&reader->saved_names, reader->scratch, name, saved);
		}
		free(entries[i]);
	}
	free((void *)entries);
}

void saved_list(struct reader *reader) {
	reader->saved_end = &reader->saved;
	char folder[PATH_MAX];
	if (state_path(SAVED_FOLDER, folder)) {
		list_folder(reader, folder);
	}
	list_folder(reader, SERVICE_FOLDER);
}

const struct library *saved_library(struct reader *reader, const char *name) {
	struct saved *saved = (struct saved *)names_find(&reader->saved_names, name);
	if (saved && !saved->library.outer) {
		saved->library.outer = &reader->built_in;
		const config_setting_t *root = document_read(
			&reader->documents, &reader->report, lex_file(&reader->report, saved->path, true));
		if (root && read_version(reader, root)) {
			library_add(reader, &saved->library, root);
			if (!names_find(&saved->library.preset_names, name)) {
				setting_error(reader, root,
					"this file defines no preset \"%s\"; give the file and its preset one name",
					saved->name);
			}
		}
	}
	return saved ? &saved->library : NULL;
}
