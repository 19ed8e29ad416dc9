/* Converts the governor's measurements to and from the JSON of their state file. */
#include "player/governor_file.h"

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

char *governor_memory_print(const struct governor_memory *memory) {
	json_t *system_costs = json_object();
	for (int i = 0; systems[i]; i++) {
		put_cost(system_costs, systems[i]->name, memory->system_costs[i]);
	}
	json_t *preset_costs = json_object();
	for (int i = 0; i < GOVERNOR_PRESETS_MAX; i++) {
		put_cost(preset_costs, memory->presets[i].name, memory->presets[i].cost);
	}
	json_t *object = json_pack("{ss ss sf sf so so}", "throng", THRONG_VERSION, "gpu", memory->gpu,
		"slowness", memory->slowness, "pixel", memory->pixel_cost, "systems", system_costs,
		"presets", preset_costs);
	char *text = json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(3));
	json_decref(object);
	return text;
}

/* Returns 0 unless the value is a number that could be right. */
static double read_number(const json_t *value) {
	double number = json_number_value(value);
	return number >= NUMBER_MIN && number <= NUMBER_MAX ? number : 0;
}

static bool read_memory(struct governor_memory *memory, json_t *object) {
	const char *version, *gpu;
	json_t *slowness, *pixel, *system_costs, *preset_costs;
	if (json_unpack(object, "{ss ss so so so so}", "throng", &version, "gpu", &gpu, "slowness",
			&slowness, "pixel", &pixel, "systems", &system_costs, "presets", &preset_costs) != 0 ||
		strcmp(version, THRONG_VERSION) != 0 || read_number(slowness) == 0) {
		return false;
	}
	*memory = (struct governor_memory){
		.slowness = read_number(slowness), .pixel_cost = read_number(pixel)};
	snprintf(memory->gpu, sizeof(memory->gpu), "%s", gpu);
	for (int i = 0; systems[i]; i++) {
		memory->system_costs[i] = read_number(json_object_get(system_costs, systems[i]->name));
	}
	struct preset_cost *record = memory->presets;
	const char *name;
	json_t *cost;
	json_object_foreach(preset_costs, name, cost) {
		if (name[0] && record < memory->presets + GOVERNOR_PRESETS_MAX) {
			snprintf(record->name, sizeof(record->name), "%s", name);
			record->cost = read_number(cost);
			record->played = record->cost > 0;
			record++;
		}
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
