/* A device is opened if a binding uses it, and grabbed unless the system needs it too. */
#include "control/bindings/interest.h"

#include <linux/input-event-codes.h>

#include "control/bindings/binding_table.h"

/* The highest priority at which any control of the device does something, or PRIORITY_NONE. */
static enum priority best_priority_in_use(
	const struct show *show, const struct learned *learned, const struct device *device) {
	struct binding_table table;
	enum priority priority = PRIORITY_NONE;
	binding_table_init(&table, show, learned, device);
	for (size_t i = 0; i < table.count; i++) {
		const struct binding_row *row = &table.rows[i];
		struct control_id id = device_control_id(device, row->state.binding);
		bool counts = binding_table_find(&table, &id)->priority == row->priority;
		if (counts && row->priority < priority && !binding_fires(row->state.binding, ACTION_NONE)) {
			priority = row->priority;
		}
	}
	binding_table_finish(&table);
	return priority;
}

enum interest interest_in_device(const struct show *show, const struct learned *learned,
	const struct device *device, bool any_device) {
	if (device->kind == DEVICE_MIDI) {
		/* Any port may send clock. */
		return profiles_match(show, device).ignored ? INTEREST_NONE : INTEREST_LISTEN;
	}
	bool barred = device_is_barred(show, device);
	if (capabilities_are_keyboard(device->capabilities)) {
		return barred ? INTEREST_GRAB : INTEREST_LISTEN;
	}
	enum priority priority = best_priority_in_use(show, learned, device);
	if (priority == PRIORITY_NONE) {
		return any_device && !barred ? INTEREST_LISTEN : INTEREST_NONE;
	}
	/* A profile that fits a volume key must not take the power button away from the system. */
	bool powers = capabilities_have(device->capabilities, EV_KEY, KEY_POWER);
	return priority >= PRIORITY_PROFILE && powers && !barred ? INTEREST_LISTEN : INTEREST_GRAB;
}
