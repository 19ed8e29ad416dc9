/* Private to the router: the routes of one device, found by control. */
#pragma once

#include "control/profiles.h"
#include "control/route.h"
#include "show/stored/learned.h"

/* Where a control has bindings from several of these, only the first counts. */
enum rank {
	RANK_LEARNED,
	RANK_PLAYLIST,
	RANK_PROFILE, /* and on, for each further profile of the device */
	RANK_NONE = RANK_PROFILE + PROFILES_MAX,
};

struct patch_cord {
	uint32_t key;
	enum rank rank;
	size_t order;
	struct route route;
	bool inherited; /* its route has the state of one in the patch before */
};

/* Start from all zeros. */
struct patch {
	struct patch_cord *cords; /* by key, then rank, then as written */
	size_t count;
	uint32_t nrpn_channels; /* bit n is set if a binding reads NRPNs on channel n */
};

/* It points into `show` and `learned`. False if out of memory, and then it is empty. */
bool patch_init(struct patch *patch, const struct show *show, const struct learned *learned,
	const struct device *device);
void patch_finish(struct patch *patch);
/* Takes over the state of each binding of `old` that is unchanged, and releases the others. */
void patch_inherit(struct patch *patch, struct patch *old, struct control *control);

/* The first cord for this control, on its channel, or NULL. */
struct patch_cord *patch_find(const struct patch *patch, const struct control_source *source);
/* The one after `cord` for the same control and of the same rank, or NULL. */
struct patch_cord *patch_next(
	const struct patch *patch, struct patch_cord *cord, const struct control_source *source);

/* Releases a control's cords, from `first` on, but those of `rank`, which may be RANK_NONE. */
void patch_release_others(const struct patch *patch, struct patch_cord *first,
	const struct control_source *source, enum rank rank, struct control *control);
/* Whether any of its routes is held. */
bool patch_is_held(const struct patch *patch);
