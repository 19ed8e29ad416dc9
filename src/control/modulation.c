#include "control/modulation.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

struct modulation {
	double bpm;
};

struct modulation *modulation_create(struct modulation_listener listener) {
	struct modulation *modulation = malloc(sizeof(*modulation));
	if (modulation) {
		modulation->bpm = master_params[MASTER_TEMPO].initial;
	}
	return modulation;
}
void modulation_destroy(struct modulation *modulation) {
	free(modulation);
}
bool modulation_rebind(struct modulation *modulation, const struct show *show) {
	return true;
}
void modulation_advance(struct modulation *modulation, int64_t elapsed) {
}
void modulation_apply(const struct modulation *modulation, enum target_kind kind,
	const struct system *system, double *values) {
}
bool modulation_get(
	const struct modulation *modulation, const struct target_ref *target, double *value) {
	*value = modulation->bpm;
	return target->kind == TARGET_MASTER;
}
bool modulation_set(struct modulation *modulation, const struct target_ref *target, double value) {
	return false;
}
bool modulation_fire(struct modulation *modulation, const struct target_ref *action) {
	return false;
}
void modulation_hear(struct modulation *modulation, const struct event *event) {
}
bool modulation_allows(const struct modulation *modulation, enum beat_lock lock) {
	return true;
}
struct beat modulation_beat(const struct modulation *modulation) {
	return (struct beat){modulation->bpm, 0, 4, 0, "internal"};
}
void modulation_reset(struct modulation *modulation) {
}
struct heard modulation_heard(const struct modulation *modulation) {
	return (struct heard){0};
}
