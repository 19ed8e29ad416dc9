/* Private to the router: the routes of one device, found by control. */
#pragma once

#include "control/profiles.h"
#include "control/route.h"
#include "show/learned.h"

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

/* The first cord for this control, on its channel, or NULL. */
struct patch_cord *patch_find(const struct patch *patch, const struct source *source);
/* The one after `cord` for the same control and of the same rank, or NULL. */
struct patch_cord *patch_next(
	const struct patch *patch, struct patch_cord *cord, const struct source *source);
