/* Gives the evdev type and name of a control. */
#include "show/control_id.h"

#include <libevdev/libevdev.h>
#include <stddef.h>

int source_evdev_type(const struct control_source *control) {
	return control->kind == SOURCE_KEY     ? EV_KEY
		: control->kind == SOURCE_RELATIVE ? EV_REL
										   : EV_ABS;
}

const char *source_evdev_name(const struct control_source *control) {
	return source_is_midi(control)
		? NULL
		: libevdev_event_code_get_name(
			  (unsigned)source_evdev_type(control), (unsigned)control->code);
}
