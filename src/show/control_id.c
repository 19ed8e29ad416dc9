/* Gives the evdev type and name of a control. */
#include "show/control_id.h"

#include <libevdev/libevdev.h>
#include <stddef.h>

int control_id_evdev_type(const struct control_id *control) {
	return control->kind == CONTROL_KEY     ? EV_KEY
		: control->kind == CONTROL_RELATIVE ? EV_REL
											: EV_ABS;
}

const char *control_id_evdev_name(const struct control_id *control) {
	return control_id_is_midi(control)
		? NULL
		: libevdev_event_code_get_name(
			  (unsigned)control_id_evdev_type(control), (unsigned)control->code);
}
