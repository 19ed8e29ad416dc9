/*
 * What the cost probe (player/load/probe.h) has found out about each preset on this GPU. Sizes are
 * powers, as in gpu/quality.h. No GL here.
 */
#pragma once

#include "config/limits.h"
#include "gpu/quality.h"
#include "show/show.h"

#define PROBE_RECORDS_MAX 128

struct probe_record {
	char name[LIMIT_NAME + 1]; /* of the preset; empty if the record is free */
	uint64_t fingerprint; /* of its values, since an edit may change its cost */
	enum drawing drawing; /* the path that its trials took */
	double safe; /* it may be played at up to this power */
	double next; /* the power of the next trial */
	double fallback; /* the power that it would be reduced to; 0 while its trials are quick */
	double ceiling; /* the power that it is reduced to, or 0 */
	uint32_t agents, wanted; /* once it is reduced: how many it has, and would have had */
};

/* Start from all zeros. */
struct probe_records {
	struct probe_record records[PROBE_RECORDS_MAX];
	int oldest; /* the index that the next new record takes */
};

/*
 * The preset's record. It is a blank one if the preset is new or has been edited, or if it has
 * passed its trials on another path than `drawing`.
 */
struct probe_record *probe_record_of(
	struct probe_records *table, const struct preset *preset, enum drawing drawing);

/* The power that the preset is reduced to, or 0. */
double probe_ceiling(const struct probe_records *table, const struct preset *preset);
/* NULL unless the preset of this name was reduced when it was last loaded. */
const struct probe_record *probe_reduction(const struct probe_records *table, const char *name);
/* Says why and how far a preset is reduced, in words that can follow its name. */
void probe_describe(const struct probe_record *record, char *text, size_t size);
