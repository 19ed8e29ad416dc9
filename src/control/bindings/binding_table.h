/* Private to the router: the routes of one device, found by control. */
#pragma once

#include "control/bindings/binding_state.h"
#include "control/bindings/profiles.h"
#include "show/stored/learned.h"

/* Where a control has bindings from several of these, only the first counts. */
enum priority {
	PRIORITY_LEARNED,
	PRIORITY_PLAYLIST,
	PRIORITY_PROFILE, /* and on, for each further profile of the device */
	PRIORITY_NONE = PRIORITY_PROFILE + PROFILES_MAX,
};

struct binding_row {
	uint32_t key;
	enum priority priority;
	size_t order;
	struct binding_state state;
	bool inherited; /* its route has the state of one in the patch before */
};

/* Start from all zeros. */
struct binding_table {
	struct binding_row *rows; /* by key, then rank, then as written */
	size_t count;
	uint32_t nrpn_channels; /* bit n is set if a binding reads NRPNs on channel n */
};

/* It points into `show` and `learned`. False if out of memory, and then it is empty. */
bool binding_table_init(struct binding_table *table, const struct show *show,
	const struct learned *learned, const struct device *device);
void binding_table_finish(struct binding_table *table);
/* Takes over the state of each binding of `old` that is unchanged, and releases the others. */
void binding_table_inherit(
	struct binding_table *table, struct binding_table *old, struct control *control);

/* The first cord for this control, on its channel, or NULL. */
struct binding_row *binding_table_find(
	const struct binding_table *table, const struct control_source *source);
/* The one after `cord` for the same control and of the same rank, or NULL. */
struct binding_row *binding_table_next(const struct binding_table *table, struct binding_row *row,
	const struct control_source *source);

/* Releases a control's cords, from `first` on, but those of `rank`, which may be PRIORITY_NONE. */
void binding_table_release_others(const struct binding_table *table, struct binding_row *first,
	const struct control_source *source, enum priority priority, struct control *control);
/* Whether any of its routes is held. */
bool binding_table_is_held(const struct binding_table *table);
