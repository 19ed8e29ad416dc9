/* Converts libevdev's events to struct event, and picks out Ctrl+C and Ctrl+Alt+Fn. */
#include "input/evdev/device.h"

#include <errno.h>
#include <libevdev/libevdev.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/loop.h"
#include "base/maths.h"

/* The most events handled in one read, so that a flood cannot keep a frame waiting. */
#define EVENTS_PER_READ 4096
#define KEY_REPEAT 2

static void deliver(const struct evdev_device *device, struct event event) {
	event.slot = device->slot;
	if (event.slot != NO_SLOT) {
		device->sink->handle(device->sink->data, &event);
	}
}

static bool is_down(const struct evdev_device *device, unsigned key) {
	return libevdev_get_event_value(device->handle.state, EV_KEY, key) != 0;
}

/* The number of a function key, from 1 to 12, or 0 for any other key. */
static int function_key(int key) {
	if (key >= KEY_F1 && key <= KEY_F10) {
		return key - KEY_F1 + 1;
	}
	return key == KEY_F11 || key == KEY_F12 ? key - KEY_F11 + 11 : 0;
}

/* True if this press completes a chord, which no binding then sees. */
static bool handle_chord(const struct evdev_device *device, int key) {
	const struct keyboard_listener *keyboard = device->keyboard;
	if (!keyboard || !(is_down(device, KEY_LEFTCTRL) || is_down(device, KEY_RIGHTCTRL))) {
		return false;
	}
	if (key == KEY_C) {
		keyboard->interrupt(keyboard->data, device->slot);
		return true;
	}
	if (function_key(key) && (is_down(device, KEY_LEFTALT) || is_down(device, KEY_RIGHTALT))) {
		keyboard->switch_console(keyboard->data, device->slot, function_key(key));
		return true;
	}
	return false;
}

static bool belongs_to_chord(struct evdev_device *device, int key, bool pressed) {
	if (pressed ? !handle_chord(device, key) : key != device->chord_key) {
		return false;
	}
	device->chord_key = pressed ? key : KEY_RESERVED;
	return true;
}

static void forward(struct evdev_device *device, const struct input_event *raw) {
	struct event event = {
		.time = raw->input_event_sec * NS_PER_SECOND + raw->input_event_usec * NS_PER_US,
		.code = raw->code,
		.value = raw->value,
	};
	switch (raw->type) {
	case EV_KEY:
		if (raw->value == KEY_REPEAT || belongs_to_chord(device, raw->code, raw->value != 0)) {
			return;
		}
		event.kind = EVENT_KEY;
		event.value = raw->value != 0;
		break;
	case EV_REL:
		event.kind = EVENT_RELATIVE;
		break;
	case EV_ABS:
		event.kind = EVENT_ABSOLUTE;
		event.min = libevdev_get_abs_minimum(device->handle.state, raw->code);
		event.max = libevdev_get_abs_maximum(device->handle.state, raw->code);
		event.flat = libevdev_get_abs_flat(device->handle.state, raw->code);
		if (event.min >= event.max) {
			return;
		}
		/* The kernel does not hold a device to the range that it declares. */
		event.value = (int)clamp(raw->value, event.min, event.max);
		break;
	default:
		return;
	}
	deliver(device, event);
}

/* After SYN_DROPPED, libevdev asks for the real state and makes up the events that lead to it. */
static void resynchronise(struct evdev_device *device) {
	struct input_event raw;
	while (libevdev_next_event(device->handle.state, LIBEVDEV_READ_FLAG_SYNC, &raw) ==
		LIBEVDEV_READ_STATUS_SYNC) {
		forward(device, &raw);
	}
}

void evdev_device_read(struct evdev_device *device) {
	for (int i = 0; i < EVENTS_PER_READ; i++) {
		struct input_event raw;
		int result = libevdev_next_event(device->handle.state, LIBEVDEV_READ_FLAG_NORMAL, &raw);
		if (result == LIBEVDEV_READ_STATUS_SUCCESS) {
			forward(device, &raw);
		} else if (result == LIBEVDEV_READ_STATUS_SYNC) {
			resynchronise(device);
		} else {
			if (result != -EAGAIN) {
				device->gone(device->data);
			}
			return;
		}
	}
	loop_set_timer(device->continue_timer, clock_now());
}

static void on_readable(void *data) {
	evdev_device_read(data);
}

bool evdev_device_start(struct evdev_device *device, sd_event *loop, struct evdev_handle handle) {
	device->handle = handle;
	device->chord_key = KEY_RESERVED;
	device->continue_timer = loop_add_timer(loop, on_readable, device);
	device->reader = loop_add_reader(loop, handle.fd, on_readable, device);
	if (!device->reader || !device->continue_timer) {
		evdev_device_stop(device);
	}
	return device->reader != NULL;
}

void evdev_device_stop(struct evdev_device *device) {
	device->reader = sd_event_source_disable_unref(device->reader);
	device->continue_timer = sd_event_source_disable_unref(device->continue_timer);
}

void evdev_device_release_keys(const struct evdev_device *device) {
	for (int key = 0; key < KEY_CNT; key++) {
		if (key != device->chord_key && is_down(device, (unsigned)key)) {
			deliver(device, (struct event){.kind = EVENT_KEY, .time = clock_now(), .code = key});
		}
	}
}

bool evdev_device_write(const struct evdev_device *device, const struct event *event) {
	uint16_t type = event->kind == EVENT_LED ? EV_LED : EV_MSC;
	if ((event->kind != EVENT_LED && event->kind != EVENT_MISC) ||
		!libevdev_has_event_code(device->handle.state, type, (unsigned)event->code)) {
		return false;
	}
	const struct input_event report[] = {
		{.type = type, .code = (uint16_t)event->code, .value = event->value},
		{.type = EV_SYN, .code = SYN_REPORT},
	};
	return write(device->handle.fd, report, sizeof(report)) == sizeof(report);
}
