/* What every input device is reduced to. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum event_kind {
	EVENT_MIDI_CC, /* value 0..127 */
	EVENT_MIDI_NOTE, /* value is the velocity; 0 is note-off */
	EVENT_KEY, /* evdev: value 1 pressed, 0 released; repeats are not sent */
	EVENT_RELATIVE, /* evdev: value is a signed number of steps */
	EVENT_ABSOLUTE, /* evdev: value lies in min..max */
};

struct event {
	enum event_kind kind;
	int channel; /* MIDI only: 1..16 */
	int code; /* controller or note number, or the evdev code */
	int value;
	int min, max; /* EVENT_ABSOLUTE only */
};

/* Where a device sends its events. */
struct event_sink {
	void (*handle)(void *data, const struct event *event);
	/* Whether anything is bound to this control. Devices with none are left closed. */
	bool (*wants)(void *data, enum event_kind kind, int code);
	void *data;
};
