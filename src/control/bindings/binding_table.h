/* The bindings of one device, sorted so that they can be found by control. For the router. */
#pragma once

#include "control/bindings/binding_state.h"
#include "control/bindings/profiles.h"
#include "show/stored/learned.h"

/* If a control has bindings of several priorities, only those of the first one count. */
enum priority {
	PRIORITY_LEARNED,
	PRIORITY_PLAYLIST,
	PRIORITY_PROFILE, /* each further profile of the device takes the next number */
	PRIORITY_NONE = PRIORITY_PROFILE + PROFILES_MAX,
};

struct binding_row {
	uint32_t key;
	enum priority priority;
	size_t order;
	struct binding_state state;
	bool inherited; /* the row has taken over the state of a row in the previous table */
};

struct binding_table {
	struct binding_row *rows; /* sorted by key, then by priority, and then as written */
	size_t count;
	uint32_t nrpn_channels; /* bit n is set if a binding reads NRPNs on channel n */
};

/* The table points into `show` and `learned`. If out of memory, it is empty. Free its `rows`. */
struct binding_table binding_table_create(struct control *control, const struct show *show,
	const struct learned *learned, const struct device *device);
/* Takes over the state of each binding of `old` that is unchanged, and releases the others. */
void binding_table_inherit(struct binding_table *table, struct binding_table *old);

/* The first row for this control on its channel, or NULL. */
struct binding_row *binding_table_find(
	const struct binding_table *table, const struct control_id *id);
/* The next row for the same control that has the same priority as `row`, or NULL. */
struct binding_row *binding_table_next(
	const struct binding_table *table, struct binding_row *row, const struct control_id *id);

/* Releases a control's rows, except those of `priority`, which may be PRIORITY_NONE. */
void binding_table_release_others(
	const struct binding_table *table, const struct control_id *id, enum priority priority);
/* The highest priority at which any control of the device does something, or PRIORITY_NONE. */
enum priority binding_table_best_priority(
	const struct binding_table *table, const struct device *device);
/* Whether binding_state_is_held is true of any row. */
bool binding_table_is_held(const struct binding_table *table);
