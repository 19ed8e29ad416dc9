/*
 * The endless order in which a show plays its entries, be it in sequence, shuffled or synced. A
 * place is an index into that order, and place 0 is played first. An order allocates only when it
 * is created.
 */
#pragma once

#include "show/show.h"

/* How many places of a shuffle are remembered. */
#define ORDER_HISTORY 256

/* The place of a cue that is not in the order. */
#define NOWHERE INT64_MIN

/*
 * A place in the playing order. `on_demand`, unless it is NULL, is a preset that the playlist does
 * not list. It plays between `place` and the next place.
 */
struct order_position {
	int64_t place;
	const struct show_entry *on_demand;
};

static inline struct order_position at_place(int64_t place) {
	return (struct order_position){.place = place};
}

struct order;
struct timeline;

/* Both of these return NULL if out of memory. */
struct order *order_create(const struct show *show, uint64_t seed);
/* Copies the order, with its shuffle so far, for a show that lists the same presets. */
struct order *order_copy(const struct order *order, const struct show *show);
void order_destroy(struct order *order);

/* The timeline that gives the order of a show with `sync`, or NULL for any other show. */
struct timeline *order_timeline(const struct order *order);

/* The playable place nearest to `place`. A shuffle has none before its start or its history. */
int64_t order_reach(const struct order *order, int64_t place);

/*
 * Finds a position after `place` that plays this preset, as an entry or else on demand. Returns
 * false if the show has no such preset.
 */
bool order_find(struct order *order, const char *name, int64_t place, struct order_position *found);

/* Returns a place after `place` that plays `entry`. A shuffle appends the entry to do so. */
int64_t order_place(struct order *order, const struct show_entry *entry, int64_t place);

/* The entry that plays at `position`. A shuffle is drawn as far as is needed. */
const struct show_entry *order_entry(struct order *order, struct order_position position);
