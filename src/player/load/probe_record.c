/* Keeps the cost probe's findings in a fixed table, by preset name. */
#include "player/load/probe_record.h"

#include <stdio.h>
#include <string.h>

#include "player/hangs.h"

/* The index of the record of this name, or -1. */
static int find(const struct probe_records *table, const char *name) {
	for (int i = 0; i < PROBE_RECORDS_MAX; i++) {
		if (strcmp(table->records[i].name, name) == 0) {
			return i;
		}
	}
	return -1;
}

struct probe_record *probe_record_of(
	struct probe_records *table, const struct preset *preset, enum drawing drawing) {
	int index = find(table, preset->name);
	if (index < 0) {
		index = table->oldest;
		table->oldest = (table->oldest + 1) % PROBE_RECORDS_MAX;
		table->records[index] = (struct probe_record){0};
	}
	struct probe_record *record = &table->records[index];
	uint64_t fingerprint = preset_fingerprint(preset);
	if (record->fingerprint != fingerprint ||
		(record->drawing != drawing && record->ceiling == 0)) {
		*record = (struct probe_record){
			.fingerprint = fingerprint, .drawing = drawing, .safe = POWER_MIN, .next = POWER_MIN};
		snprintf(record->name, sizeof(record->name), "%s", preset->name);
	}
	return record;
}

const struct probe_record *probe_reduction(const struct probe_records *table, const char *name) {
	int index = find(table, name);
	return index >= 0 && table->records[index].ceiling > 0 ? &table->records[index] : NULL;
}

double probe_ceiling(const struct probe_records *table, const struct preset *preset) {
	const struct probe_record *record = probe_reduction(table, preset->name);
	return record && record->fingerprint == preset_fingerprint(preset) ? record->ceiling : 0;
}

void probe_describe(const struct probe_record *record, char *text, size_t size) {
	if (record->agents < record->wanted) {
		snprintf(text, size, "too slow for this GPU, so playing with %u of its %u agents",
			record->agents, record->wanted);
	} else {
		snprintf(text, size, "too slow for this GPU, so playing in a smaller picture");
	}
}
