/* The events that all MIDI and evdev devices are reduced to, and the sink that receives them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "input/evdev/capabilities.h"

#define MIDI_CHANNELS 16
#define MIDI_CODES 128
#define MIDI_BEND_MIN (-8192)
#define MIDI_BEND_MAX 8191
#define TICKS_A_BEAT 24

enum event_kind {
	EVENT_MIDI_CC, /* value 0..127; the halves of a 14-bit CC or an NRPN come as plain CCs */
	EVENT_MIDI_NOTE, /* value is the velocity; 0 is note-off */
	EVENT_MIDI_BEND, /* value MIDI_BEND_MIN..MIDI_BEND_MAX */
	EVENT_MIDI_PRESSURE, /* channel aftertouch: value 0..127 */
	EVENT_MIDI_KEY_PRESSURE, /* code is the note, value 0..127 */
	EVENT_MIDI_PROGRAM, /* code and value are both the program, 0..127 */
	EVENT_MIDI_CLOCK, /* TICKS_A_BEAT to a beat */
	EVENT_MIDI_START,
	EVENT_MIDI_CONTINUE,
	EVENT_MIDI_STOP,
	EVENT_MIDI_POSITION, /* value is in sixteenths from the start of the song */
	EVENT_KEY, /* evdev: value 1 pressed, 0 released; repeats are not sent */
	EVENT_RELATIVE, /* evdev: value is a signed number of steps */
	EVENT_ABSOLUTE, /* evdev: value lies in min..max */
	EVENT_LOST, /* some of this slot's input was lost: release its held buttons */
	EVENT_LED, /* only to a device: evdev's EV_LED */
	EVENT_MISC, /* only to a device: evdev's EV_MSC, such as a PowerMate's MSC_PULSELED */
};

struct event {
	enum event_kind kind;
	int slot; /* what the sink answered when the device was attached */
	/* When the kernel received it, on clock_now's scale. Events of one evdev report share it. */
	int64_t time;
	int channel; /* 1..16, or 0 for clock, transport and evdev */
	int code; /* controller or note number, or the evdev code; otherwise 0 */
	int value;
	int min, max; /* the range of `value`, for EVENT_ABSOLUTE and the MIDI kinds with a channel */
	int flat; /* EVENT_ABSOLUTE: this far to each side of the centre is the dead zone */
};

static inline bool event_is_timing(enum event_kind kind) {
	return kind >= EVENT_MIDI_CLOCK && kind <= EVENT_MIDI_POSITION;
}

enum device_kind {
	DEVICE_MIDI,
	DEVICE_EVDEV
};

/* One MIDI port or one evdev node. Its names may be empty, but are never NULL. */
struct device {
	enum device_kind kind;
	const char *name; /* of the MIDI client, or the evdev device */
	const char *port; /* the MIDI port's name; "" for evdev */
	const char *address; /* "24:0" or "/dev/input/event5" */
	struct capabilities capabilities; /* empty for MIDI */
	bool in_window; /* it points into a window, which shows the whole wall upright */
	/*
	 * Sends a CC, a note, EVENT_LED or EVENT_MISC to the device, without blocking. False if it
	 * did not go. NULL unless the device is attached and can be written to.
	 */
	bool (*send)(const struct device *device, const struct event *event);
	const char *driver; /* the kernel's, such as "xpad"; NULL for MIDI or a virtual device */
};

enum interest {
	INTEREST_NONE, /* leave it closed */
	INTEREST_LISTEN,
	INTEREST_GRAB, /* also keep it from other programs, where evdev_access allows */
};

#define NO_SLOT (-1)

/* Where devices send their events. No callback may call midi_* or evdev_*; `send` is allowed. */
struct event_sink {
	/* Called before a device is opened, and by *_reconsider. It must change nothing. */
	enum interest (*wants)(void *data, const struct device *device);
	/* The device is open, and stays valid until `detach`. Returns its slot, or NO_SLOT. */
	int (*attach)(void *data, const struct device *device);
	/* The device is unplugged, paused or no longer wanted: release its held buttons. */
	void (*detach)(void *data, int slot);
	void (*handle)(void *data, const struct event *event);
	void *data;
};
