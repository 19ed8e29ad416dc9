#include "control/interest.h"

#include <linux/input-event-codes.h>

#include "control/patch.h"

/* Of the first rank that has a control of the device doing anything. */
static enum rank rank_of_use(
	const struct show *show, const struct learned *learned, const struct device *device) {
	struct patch patch;
	enum rank rank = RANK_NONE;
	patch_init(&patch, show, learned, device);
	for (size_t i = 0; i < patch.count; i++) {
		const struct patch_cord *cord = &patch.cords[i];
		struct control_source source = device_source(device, cord->route.binding);
		bool counts = patch_find(&patch, &source)->rank == cord->rank;
		if (counts && cord->rank < rank && !binding_fires(cord->route.binding, ACTION_NONE)) {
			rank = cord->rank;
		}
	}
	patch_finish(&patch);
	return rank;
}

enum interest interest_in_device(const struct show *show, const struct learned *learned,
	const struct device *device, bool curious) {
	if (device->kind == DEVICE_MIDI) {
		/* Any port may send clock. */
		return profiles_match(show, device).ignored ? INTEREST_NONE : INTEREST_LISTEN;
	}
	bool barred = device_is_barred(show, device);
	if (capabilities_are_keyboard(device->capabilities)) {
		return barred ? INTEREST_GRAB : INTEREST_LISTEN;
	}
	enum rank rank = rank_of_use(show, learned, device);
	if (rank == RANK_NONE) {
		return curious && !barred ? INTEREST_LISTEN : INTEREST_NONE;
	}
	/* A profile that fits a volume key must not take the power button away from the system. */
	bool powers = capabilities_have(device->capabilities, EV_KEY, KEY_POWER);
	return rank >= RANK_PROFILE && powers && !barred ? INTEREST_LISTEN : INTEREST_GRAB;
}
