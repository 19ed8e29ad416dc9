/* `throng list inputs`: MIDI sources and evdev devices. It subscribes to none and opens none. */
#define LOG_MODULE "list"
#include <alsa/asoundlib.h>
#include <libevdev/libevdev.h>
#include <libudev.h>

#include "base/log.h"
#include "cli/list.h"
#include "input/capabilities.h"

#define SEQUENCER_PATH "/dev/snd/seq"

static void add_midi_ports(json_t *items, snd_seq_t *sequencer, snd_seq_client_info_t *client) {
	const unsigned readable = SND_SEQ_PORT_CAP_READ | SND_SEQ_PORT_CAP_SUBS_READ;
	int number = snd_seq_client_info_get_client(client);
	const char *name = snd_seq_client_info_get_name(client);
	if (number == SND_SEQ_CLIENT_SYSTEM || strstr(name, "Midi Through")) {
		return;
	}
	snd_seq_port_info_t *port;
	snd_seq_port_info_alloca(&port);
	snd_seq_port_info_set_client(port, number);
	snd_seq_port_info_set_port(port, -1);
	while (snd_seq_query_next_port(sequencer, port) >= 0) {
		unsigned capability = snd_seq_port_info_get_capability(port);
		if ((capability & (readable | SND_SEQ_PORT_CAP_NO_EXPORT)) == readable) {
			json_array_append_new(items,
				json_pack("{ss so so sb}", "kind", "midi", "name", list_string(name), "address",
					json_sprintf("%d:%d", number, snd_seq_port_info_get_port(port)), "readable",
					true));
		}
	}
}

static void add_midi(json_t *items) {
	snd_seq_t *sequencer = NULL;
	/* Checked first, or alsa-lib prints a complaint of its own. */
	int error = access(SEQUENCER_PATH, R_OK) != 0
		? errno
		: -snd_seq_open(&sequencer, "default", SND_SEQ_OPEN_INPUT, SND_SEQ_NONBLOCK);
	if (error) {
		log_warning("cannot list MIDI devices: " SEQUENCER_PATH ": %s; %s", strerror(error),
			error == EACCES ? "run `sudo usermod -aG audio $USER`, then log in again"
							: "run `sudo modprobe snd-seq`");
		return;
	}
	snd_seq_client_info_t *client;
	snd_seq_client_info_alloca(&client);
	snd_seq_client_info_set_client(client, -1);
	while (snd_seq_query_next_client(sequencer, client) >= 0) {
		add_midi_ports(items, sequencer, client);
	}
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

static void add_evdev_node(json_t *items, struct udev_device *node) {
	const char *path = udev_device_get_devnode(node);
	struct udev_device *parent = udev_device_get_parent(node);
	if (!path || !parent) {
		return;
	}
	struct capabilities capabilities = {
		.keys = udev_device_get_sysattr_value(parent, "capabilities/key"),
		.relative = udev_device_get_sysattr_value(parent, "capabilities/rel"),
		.absolute = udev_device_get_sysattr_value(parent, "capabilities/abs"),
	};
	json_t *controls = json_array();
	add_controls(controls, capabilities, EV_KEY, KEY_CNT);
	add_controls(controls, capabilities, EV_REL, REL_CNT);
	add_controls(controls, capabilities, EV_ABS, ABS_CNT);
	if (json_array_size(controls) > 0) {
		json_array_append_new(items,
			json_pack("{ss so so sb sb sO}", "kind", "evdev", "name",
				list_string(udev_device_get_sysattr_value(parent, "name")), "address",
				list_string(path), "readable", access(path, R_OK) == 0, "keyboard",
				capabilities_are_keyboard(capabilities), "controls", controls));
	}
	json_decref(controls);
}

static void add_evdev(json_t *items) {
	struct udev *udev = udev_new();
	struct udev_enumerate *list = udev ? udev_enumerate_new(udev) : NULL;
	if (!list) {
		log_errno("cannot list input devices");
		udev_unref(udev);
		return;
	}
	udev_enumerate_add_match_subsystem(list, "input");
	udev_enumerate_add_match_sysname(list, "event*");
	udev_enumerate_scan_devices(list);
	for (struct udev_list_entry *entry = udev_enumerate_get_list_entry(list); entry;
		 entry = udev_list_entry_get_next(entry)) {
		struct udev_device *node =
			udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
		if (node) {
			add_evdev_node(items, node);
			udev_device_unref(node);
		}
	}
	udev_enumerate_unref(list);
	udev_unref(udev);
}

static json_t *collect_inputs(const struct options *options) {
	(void)options;
	json_t *items = json_array();
	add_midi(items);
	add_evdev(items);
	return items;
}

static void print_inputs(const json_t *items) {
	if (json_array_size(items) == 0) {
		log_info("no MIDI or evdev device is plugged in");
	}
	for (size_t i = 0; i < json_array_size(items); i++) {
		const json_t *item = json_array_get(items, i);
		printf("%s %s: %s\n", list_text(item, "kind"), list_text(item, "address"),
			list_text(item, "name"));
		if (json_is_false(json_object_get(item, "readable"))) {
			puts("    not readable; run `sudo usermod -aG input $USER`, then log in again");
		}
		if (json_is_true(json_object_get(item, "keyboard"))) {
			puts("    a keyboard; --json lists its keys");
		} else {
			list_print_wrapped(json_object_get(item, "controls"));
		}
	}
}

const struct listing input_listing = {"inputs", collect_inputs, print_inputs};
