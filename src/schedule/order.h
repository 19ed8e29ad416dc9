/* The endless order of a show's entries. Place 0 is played first. Allocates only when created. */
#pragma once

#include "show/show.h"

/* How many places of a shuffle are remembered. */
#define ORDER_HISTORY 256

struct order;
struct timeline;

struct order *order_create(const struct show *show, uint64_t seed);
/* The same order, as far as it has been drawn, for a show that lists the same presets. */
struct order *order_copy(const struct order *order, const struct show *show);
void order_destroy(struct order *order);

/* That of a show with `sync`, whose places these then are. NULL for any other show. */
struct timeline *order_timeline(const struct order *order);

/* The nearest place that can be played: a shuffle has none before its start or its history. */
int64_t order_reach(const struct order *order, int64_t place);

/* A place after `place` that plays the preset of this name. False if the show has none. */
bool order_find(struct order *order, const char *name, int64_t place, int64_t *found);

/* The same for one of the show's own entries, which is always found. */
int64_t order_place(struct order *order, const struct show_entry *entry, int64_t place);

const struct show_entry *order_entry(struct order *order, int64_t place);
