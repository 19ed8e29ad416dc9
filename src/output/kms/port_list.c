#define LOG_MODULE "kms"
#include "output/kms/port_list.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/log.h"

static dev_t device_of(int fd) {
	struct stat status;
	return fstat(fd, &status) == 0 ? status.st_rdev : 0;
}

/*
 * Once a descriptor has the atomic capability, the kernel lists a television's modes once for each
 * picture aspect ratio, with flags that say which. Asking for that list from the start, and
 * dropping the flags, makes the modes the same in every listing and valid on any descriptor.
 */
static drmModeConnector *get_connector(int fd, uint32_t id) {
	drmSetClientCap(fd, DRM_CLIENT_CAP_ASPECT_RATIO, 1);
	drmModeConnector *connector = drmModeGetConnector(fd, id);
	for (int i = 0; connector && i < connector->count_modes; i++) {
		connector->modes[i].flags &= ~(uint32_t)DRM_MODE_FLAG_PIC_AR_MASK;
	}
	return connector;
}

static void add_ports(struct port_list *list, const char *path, int fd) {
	/* A card that only renders, as a Pi's v3d does, has no resources. */
	drmModeRes *resources = drmModeGetResources(fd);
	if (!resources) {
		return;
	}
	struct port port = {.device = device_of(fd), .crtc_count = resources->count_crtcs};
	snprintf(port.card, sizeof(port.card), "%s", path);
	drmVersion *version = drmGetVersion(fd);
	snprintf(port.driver, sizeof(port.driver), "%s", version ? version->name : "unknown");
	drmFreeVersion(version);
	char *render_node = drmGetRenderDeviceNameFromFd(fd);
	port.renders = render_node != NULL;
	free(render_node);

	for (int i = 0; i < resources->count_connectors && list->count < PORTS_MAX; i++) {
		port.connector = get_connector(fd, resources->connectors[i]);
		if (port.connector) {
			const char *type = drmModeGetConnectorTypeName(port.connector->connector_type);
			snprintf(port.name, sizeof(port.name), "%s-%u", type ? type : "Unknown",
				port.connector->connector_type_id);
			list->ports[list->count++] = port;
		}
	}
	drmModeFreeResources(resources);
}

static void add_card(struct port_list *list, const char *path, int held) {
	struct stat status;
	if (held >= 0 && stat(path, &status) == 0 && status.st_rdev == device_of(held)) {
		add_ports(list, path, held);
		return;
	}
	int fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0) {
		list->refused_error = errno;
		snprintf(list->refused_card, sizeof(list->refused_card), "%s", path);
		return;
	}
	add_ports(list, path, fd);
	close(fd);
}

void port_list_init_holding(struct port_list *list, const char *card, int held) {
	*list = (struct port_list){0};
	if (card) {
		add_card(list, card, held);
		return;
	}
	glob_t cards;
	if (glob(DRM_DIR_NAME "/card[0-9]*", 0, NULL, &cards) == 0) {
		for (size_t i = 0; i < cards.gl_pathc; i++) {
			add_card(list, cards.gl_pathv[i], held);
		}
	}
	globfree(&cards);
}

void port_list_init(struct port_list *list, const char *card) {
	port_list_init_holding(list, card, -1);
}

void port_list_finish(struct port_list *list) {
	for (size_t i = 0; i < list->count; i++) {
		drmModeFreeConnector(list->ports[i].connector);
	}
	list->count = 0;
}

static void describe_ports(
	const struct port_list *list, const char *wanted, struct problem *problem) {
	char names[1024] = "";
	const struct port *named = NULL;
	for (const struct port *port = list->ports; port < list->ports + list->count; port++) {
		size_t used = strlen(names);
		snprintf(names + used, sizeof(names) - used, "%s%s%s", used ? ", " : "", port->name,
			port_is_usable(port) ? " (connected)" : "");
		if (wanted && strcasecmp(wanted, port->name) == 0) {
			named = port;
		}
	}
	if (wanted && !named) {
		problem_set(problem, PROBLEM_MISSING, "there is no connector called %s; choose one of: %s",
			wanted, names);
		return;
	}
	problem_set(problem, PROBLEM_UNPLUGGED,
		"no display is connected to %s; plug one in and switch it on, or force the output "
		"with video=%s:1920x1080@60D on the kernel command line. The connectors are: %s",
		named ? named->name : "any connector", named ? named->name : "CONNECTOR", names);
}

void port_list_describe(
	const struct port_list *list, const struct display_config *config, struct problem *problem) {
	if (list->refused_error == EACCES || list->refused_error == EPERM) {
		problem_set(problem, PROBLEM_MISSING,
			"no permission to open %s; run `sudo usermod -aG video,render $USER`, then log "
			"in again",
			list->refused_card);
	} else if (list->count > 0) {
		describe_ports(list, config->connector, problem);
	} else if (config->card) {
		problem_set(problem, PROBLEM_MISSING,
			"cannot use %s: %s; name another from " DRM_DIR_NAME ", or leave the card out "
			"to have one chosen",
			config->card,
			list->refused_error ? strerror(list->refused_error) : "it has no connectors");
	} else {
		problem_set(problem, PROBLEM_MISSING,
			"no graphics card with a display connector in " DRM_DIR_NAME "; load its KMS "
			"driver (on a Raspberry Pi, dtoverlay=vc4-kms-v3d in config.txt; for NVIDIA, "
			"nvidia-drm.modeset=1) and boot without nomodeset. With no display, use `throng "
			"render` or --output offscreen");
	}
}

void port_list_describe_screen(const struct port_list *list, const struct display_config *config,
	const char *card, struct problem *problem) {
	const struct port *port = choose_port(list->ports, list->count, config->connector);
	if (port) {
		problem_set(problem, PROBLEM_MISSING,
			"%s is on %s, and the other screens on %s; plug them all into one card", port->name,
			port->card, card);
	} else {
		describe_ports(list, config->connector, problem);
	}
}

void port_list_log_problem(const struct port_list *list, const struct display_config *config) {
	struct problem problem;
	port_list_describe(list, config, &problem);
	log_error("%s", problem.text);
}
