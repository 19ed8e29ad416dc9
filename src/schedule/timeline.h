/*
 * What a show would be playing at any time, had it run without a pause since 1970 began in UTC.
 * Times are ns since then. Place 0 is the first entry played, and every round plays each entry
 * once. An answer costs at most a few passes over the entries, whatever the date, and depends on
 * nothing that was asked before. Allocates only when created.
 */
#pragma once

#include "show/show.h"

struct timeline;

/* NULL if out of memory. */
struct timeline *timeline_create(const struct show *show, uint64_t seed);
void timeline_destroy(struct timeline *timeline);

/* In a shuffle no preset follows itself, unless it makes up more than half of the entries. */
const struct show_entry *timeline_entry(struct timeline *timeline, int64_t place);

/* When the fade into `place` begins. A show of one entry has only place 0, from time 0. */
int64_t timeline_change(struct timeline *timeline, int64_t place);

/* The last place whose fade has begun by `time`. */
int64_t timeline_place(struct timeline *timeline, int64_t time);
