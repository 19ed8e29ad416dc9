/* Converts the record of hangs to and from the JSON of its state file. */
#include "player/hangs_file.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/maths.h"

/* These limits are far beyond any real value, but safe to calculate with. */
#define TIME_MAX 1e12
#define COUNT_MAX 1000
#define PIXELS_MAX 1e9

static int64_t read_number(const json_t *object, const char *key, double most) {
	return (int64_t)clamp(json_number_value(json_object_get(object, key)), 0, most);
}

static uint64_t fingerprint(const json_t *object) {
	return (uint64_t)json_integer_value(json_object_get(object, "fingerprint"));
}

void hangs_load(struct hangs *hangs, const char *path) {
	*hangs = (struct hangs){0};
	size_t size;
	char *text = file_load(path, &size);
	json_t *root = text ? json_loadb(text, size, 0, NULL) : NULL;
	free(text);
	struct hung_preset *record = hangs->presets;
	const char *name;
	json_t *item;
	json_object_foreach(json_object_get(root, "presets"), name, item) {
		if (record < hangs->presets + HANGS_MAX) {
			snprintf(record->name, sizeof(record->name), "%s", name);
			record->fingerprint = fingerprint(item);
			record->count = (int)read_number(item, "count", COUNT_MAX);
			record->time = read_number(item, "time", TIME_MAX);
			record++;
		}
	}
	const json_t *mode = json_object_get(root, "mode");
	hangs->mode.pixels_max = (int)read_number(mode, "pixels_max", PIXELS_MAX);
	hangs->mode.fingerprint = fingerprint(mode);
	hangs->mode.time = read_number(mode, "time", TIME_MAX);
	json_decref(root);
}

bool hangs_save(const struct hangs *hangs, const char *path) {
	json_t *presets = json_object();
	for (int i = 0; i < HANGS_MAX; i++) {
		const struct hung_preset *record = &hangs->presets[i];
		if (record->name[0]) {
			json_object_set_new(presets, record->name,
				json_pack("{sI si sI}", "fingerprint", (json_int_t)record->fingerprint, "count",
					record->count, "time", (json_int_t)record->time));
		}
	}
	json_t *root = json_pack("{so s{sI si sI}}", "presets", presets, "mode", "fingerprint",
		(json_int_t)hangs->mode.fingerprint, "pixels_max", hangs->mode.pixels_max, "time",
		(json_int_t)hangs->mode.time);
	char *text = json_dumps(root, JSON_INDENT(2));
	bool saved = text && file_save(path, text, strlen(text));
	free(text);
	json_decref(root);
	return saved;
}
