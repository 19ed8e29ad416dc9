/* Converts the governor's measurements to and from the JSON of their state file. */
#include "player/governor/file.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define FILE_BYTES_MAX 100000
/* These limits are far beyond any real value, but safe to multiply. */
#define NUMBER_MIN 1e-9
#define NUMBER_MAX 1e15

static void put_cost(json_t *object, const char *name, double cost) {
	if (cost > 0) {
		json_object_set_new(object, name, json_real(cost));
	}
}

static json_t *systems_json(const double values[SYSTEM_MAX]) {
	json_t *object = json_object();
	for (int i = 0; systems[i]; i++) {
		put_cost(object, systems[i]->name, values[i]);
	}
	return object;
}

static json_t *path_json(const struct governor_memory *memory, enum drawing drawing) {
	json_t *presets = json_object();
	for (int i = 0; i < GOVERNOR_PRESETS_MAX; i++) {
		put_cost(presets, memory->presets[i].name, memory->presets[i].paths[drawing].cost);
	}
	const struct path_memory *path = &memory->paths[drawing];
	return json_pack("{sf sf so so}", "pixel", path->pixel_cost, "timed_pixels", path->timed_pixels,
		"systems", systems_json(path->system_costs), "presets", presets);
}

/* The compute path's costs are at the top level, and the raster path's are optional. */
char *governor_memory_print(const struct governor_memory *memory) {
	json_t *object = json_pack(
		"{ss ss sf}", "throng", THRONG_VERSION, "gpu", memory->gpu, "slowness", memory->slowness);
	json_t *compute = path_json(memory, DRAWING_COMPUTE);
	json_object_update(object, compute);
	json_decref(compute);
	json_t *raster = path_json(memory, DRAWING_RASTER);
	json_object_set_new(raster, "step_shares", systems_json(memory->step_shares));
	json_object_set_new(object, "raster", raster);
	char *text = json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(3));
	json_decref(object);
	return text;
}

/* Returns 0 unless the value is a number that could be right. */
static double read_number(const json_t *value) {
	double number = json_number_value(value);
	return number >= NUMBER_MIN && number <= NUMBER_MAX ? number : 0;
}

/* Returns the record of this name, or a free one, or NULL. */
static struct preset_cost *find_record(struct governor_memory *memory, const char *name) {
	for (int i = 0; i < GOVERNOR_PRESETS_MAX; i++) {
		struct preset_cost *record = &memory->presets[i];
		if (!record->name[0] || strncmp(record->name, name, GOVERNOR_NAME_MAX - 1) == 0) {
			return record;
		}
	}
	return NULL;
}

/* Whatever `object` lacks is left unknown. It may be NULL. */
static void read_path(struct governor_memory *memory, enum drawing drawing, json_t *object) {
	struct path_memory *path = &memory->paths[drawing];
	path->pixel_cost = read_number(json_object_get(object, "pixel"));
	path->timed_pixels = read_number(json_object_get(object, "timed_pixels"));
	for (int i = 0; systems[i]; i++) {
		path->system_costs[i] =
			read_number(json_object_get(json_object_get(object, "systems"), systems[i]->name));
	}
	json_t *presets = json_object_get(object, "presets");
	const char *name;
	json_t *value;
	json_object_foreach(presets, name, value) {
		struct preset_cost *record = name[0] ? find_record(memory, name) : NULL;
		if (record) {
			double cost = read_number(value);
			snprintf(record->name, sizeof(record->name), "%s", name);
			record->paths[drawing] = (struct path_cost){.played = cost > 0, .cost = cost};
		}
	}
}

static bool read_memory(struct governor_memory *memory, json_t *object) {
	const char *version, *gpu;
	double slowness = read_number(json_object_get(object, "slowness"));
	if (json_unpack(object, "{ss ss}", "throng", &version, "gpu", &gpu) != 0 ||
		strcmp(version, THRONG_VERSION) != 0 || slowness == 0) {
		return false;
	}
	*memory = (struct governor_memory){.slowness = slowness};
	snprintf(memory->gpu, sizeof(memory->gpu), "%s", gpu);
	json_t *raster = json_object_get(object, "raster");
	read_path(memory, DRAWING_COMPUTE, object);
	read_path(memory, DRAWING_RASTER, raster);
	for (int i = 0; systems[i]; i++) {
		double share =
			read_number(json_object_get(json_object_get(raster, "step_shares"), systems[i]->name));
		memory->step_shares[i] = share < 1 ? share : 0;
	}
	return true;
}

bool governor_memory_load(struct governor_memory *memory, const char *path) {
	struct stat status;
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > FILE_BYTES_MAX) {
		return false;
	}
	json_t *object = json_load_file(path, 0, NULL);
	bool read = read_memory(memory, object);
	json_decref(object);
	return read;
}
