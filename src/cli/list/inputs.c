/* `throng list inputs`: MIDI sources and evdev devices. It subscribes to none and opens none. */
#define LOG_MODULE "list"
#include <libevdev/libevdev.h>

#include "base/json.h"
#include "base/log.h"
#include "cli/list/listing.h"
#include "control/bindings/profiles.h"
#include "input/evdev/nodes.h"
#include "input/midi/ports.h"

struct input_list {
	const struct show *show; /* has the controller profiles */
	json_t *items;
};

static json_t *add_device(
	const struct input_list *list, const struct device *device, bool readable) {
	char text[PROFILES_TEXT_MAX];
	json_t *item = json_pack("{ss so so sb so}", "kind",
		device->kind == DEVICE_MIDI ? "midi" : "evdev", "name", text_to_json(device->name),
		"address", text_to_json(device->address), "readable", readable, "profile",
		text_to_json(profiles_describe(list->show, device, text)));
	json_array_append_new(list->items, item);
	return item;
}

static void add_midi_port(void *list, const struct midi_port *port) {
	struct device device = midi_port_device(port);
	json_object_set_new(add_device(list, &device, true), "port", text_to_json(port->name));
}

static void add_midi(struct input_list *list) {
	snd_seq_t *sequencer = NULL;
	int error = midi_open_sequencer(&sequencer);
	if (error) {
		log_warning("cannot list MIDI devices: " MIDI_SEQUENCER_PATH ": %s; %s", strerror(error),
			midi_advice(error));
		return;
	}
	midi_each_source(sequencer, add_midi_port, list);
	snd_seq_close(sequencer);
	snd_config_update_free_global();
}

static void add_controls(json_t *controls, struct capabilities capabilities, int type, int count) {
	for (int code = 0; code < count; code++) {
		const char *name = libevdev_event_code_get_name((unsigned)type, (unsigned)code);
		if (name && capabilities_have(capabilities, type, code)) {
			json_array_append_new(controls, json_string(name));
		}
	}
}

static void add_evdev_node(void *list, struct udev_device *node) {
	struct device device;
	if (!evdev_describe(node, &device)) {
		return;
	}
	json_t *controls = json_array();
	add_controls(controls, device.capabilities, EV_KEY, KEY_CNT);
	add_controls(controls, device.capabilities, EV_REL, REL_CNT);
	add_controls(controls, device.capabilities, EV_ABS, ABS_CNT);
	if (json_array_size(controls) > 0) {
		json_t *item = add_device(list, &device, access(device.address, R_OK) == 0);
		json_object_set_new(
			item, "keyboard", json_boolean(capabilities_are_keyboard(device.capabilities)));
		json_object_set(item, "controls", controls);
	}
	json_decref(controls);
}

static json_t *collect_inputs(const struct show *show) {
	struct input_list list = {show, json_array()};
	add_midi(&list);
	struct udev *udev = udev_new();
	evdev_each_node(udev, add_evdev_node, &list);
	udev_unref(udev);
	return list.items;
}

static void print_inputs(const json_t *items) {
	if (json_array_size(items) == 0) {
		log_info("no MIDI or evdev device is plugged in");
	}
	for (size_t i = 0; i < json_array_size(items); i++) {
		const json_t *item = json_array_get(items, i);
		printf("%s %s: %s\n", member_text(item, "kind"), member_text(item, "address"),
			member_text(item, "name"));
		if (*member_text(item, "profile")) {
			printf("    profile: %s\n", member_text(item, "profile"));
		}
		if (json_is_false(json_object_get(item, "readable"))) {
			puts("    not readable; " EVDEV_ADVICE);
		}
		if (json_is_true(json_object_get(item, "keyboard"))) {
			puts("    a keyboard; --json lists its keys");
		} else {
			list_print_wrapped(json_object_get(item, "controls"));
		}
	}
}

const struct listing input_listing = {
	"inputs", .collect_from = collect_inputs, .print = print_inputs};
