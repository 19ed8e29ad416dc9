/* `throng list displays`: every connector of every card. It only looks, and sets no mode. */
#include <string.h>

#include "base/json.h"
#include "base/maths.h"
#include "cli/list/listing.h"
#include "gpu/gpu.h"
#include "gpu/quality.h"
#include "output/kms/port_list.h"

static const char *status_of(const drmModeConnector *connector) {
	switch (connector->connection) {
	case DRM_MODE_CONNECTED:
		return "connected";
	case DRM_MODE_DISCONNECTED:
		return "disconnected";
	default:
		return "unknown";
	}
}

/* Writes the mode as the `mode` setting and --mode take it. */
static json_t *describe_mode(const drmModeModeInfo *mode) {
	if (!mode) {
		return json_null();
	}
	return json_sprintf(
		"%dx%d@%g", mode->hdisplay, mode->vdisplay, round_to(mode_refresh(mode), 2));
}

/* Modes that differ only in their timings are listed once, as a playlist cannot tell them apart. */
static json_t *describe_modes(const drmModeConnector *connector) {
	json_t *modes = json_array();
	for (int i = 0; i < connector->count_modes; i++) {
		json_t *mode = describe_mode(&connector->modes[i]);
		bool known = false;
		for (size_t j = 0; j < json_array_size(modes); j++) {
			known = known || json_equal(json_array_get(modes, j), mode);
		}
		if (!known) {
			json_array_append(modes, mode);
		}
		json_decref(mode);
	}
	return modes;
}

static double find_gpu_power(void) {
	struct gpu *gpu = gpu_create_headless();
	if (!gpu) {
		return POWER_PI4;
	}
	double power = gpu->caps.power;
	gpu_destroy(gpu);
	return power;
}

static json_t *collect_displays(void) {
	const struct display_config any_display = {0};
	struct port_list all_ports;
	port_list_init(&all_ports, NULL);
	const struct port *chosen = choose_port(all_ports.ports, all_ports.count, NULL);
	double budget = chosen ? choose_pixel_budget(find_gpu_power(), 1) : 0;
	json_t *items = json_array();
	for (const struct port *port = all_ports.ports; port < all_ports.ports + all_ports.count;
		 port++) {
		const drmModeModeInfo *mode =
			port_is_usable(port) ? choose_mode(port->connector, &any_display, budget) : NULL;
		json_array_append_new(items,
			json_pack("{ss so so ss sb so so si}", "connector", port->name, "card",
				text_to_json(port->card), "driver", text_to_json(port->driver), "status",
				status_of(port->connector), "default", port == chosen, "mode", describe_mode(mode),
				"modes", describe_modes(port->connector), "max_screens", port->crtc_count));
	}
	if (!chosen) {
		port_list_log_problem(&all_ports, &any_display);
	}
	port_list_finish(&all_ports);
	return items;
}

/* Prints a playlist line for the first card that has two displays connected. */
static void print_how_to_use_two(const json_t *items) {
	const json_t *first = NULL;
	for (size_t i = 0; i < json_array_size(items); i++) {
		const json_t *item = json_array_get(items, i);
		int most = (int)json_integer_value(json_object_get(item, "max_screens"));
		if (!*member_text(item, "mode") || most < 2) {
			continue;
		}
		if (first && strcmp(member_text(first, "card"), member_text(item, "card")) == 0) {
			printf("\n%s can light up to %d screens. For two, write:\n"
				   "    display = { screens = ( { connector = \"%s\"; }, { connector = \"%s\"; } "
				   "); };\n",
				member_text(item, "card"), most, member_text(first, "connector"),
				member_text(item, "connector"));
			return;
		}
		first = item;
	}
}

static void print_displays(const json_t *items) {
	for (size_t i = 0; i < json_array_size(items); i++) {
		const json_t *item = json_array_get(items, i);
		printf("%s on %s (%s): %s%s\n", member_text(item, "connector"), member_text(item, "card"),
			member_text(item, "driver"), member_text(item, "status"),
			json_is_true(json_object_get(item, "default")) ? ", the default" : "");
		if (*member_text(item, "mode")) {
			printf("    plays at %s, out of:\n", member_text(item, "mode"));
			list_print_wrapped(json_object_get(item, "modes"));
		}
	}
	print_how_to_use_two(items);
}

const struct listing display_listing = {"displays", collect_displays, .print = print_displays};
