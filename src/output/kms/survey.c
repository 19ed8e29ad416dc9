#define LOG_MODULE "kms"
#include "output/kms/survey.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/log.h"

static void add_ports(
	struct survey *survey, const char *path, int fd, const drmModeRes *resources) {
	struct port port = {0};
	snprintf(port.card, sizeof(port.card), "%s", path);
	drmVersion *version = drmGetVersion(fd);
	snprintf(port.driver, sizeof(port.driver), "%s", version ? version->name : "unknown");
	drmFreeVersion(version);
	char *render_node = drmGetRenderDeviceNameFromFd(fd);
	port.renders = render_node != NULL;
	free(render_node);

	for (int i = 0; i < resources->count_connectors && survey->count < SURVEY_PORTS_MAX; i++) {
		port.connector = drmModeGetConnector(fd, resources->connectors[i]);
		if (port.connector) {
			const char *type = drmModeGetConnectorTypeName(port.connector->connector_type);
			snprintf(port.name, sizeof(port.name), "%s-%u", type ? type : "Unknown",
				port.connector->connector_type_id);
			survey->ports[survey->count++] = port;
		}
	}
}

static void add_card(struct survey *survey, const char *path) {
	int fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0) {
		survey->refused_error = errno;
		snprintf(survey->refused_card, sizeof(survey->refused_card), "%s", path);
		return;
	}
	/* A card that only renders, as a Pi's v3d does, has no resources. */
	drmModeRes *resources = drmModeGetResources(fd);
	if (resources) {
		add_ports(survey, path, fd, resources);
		drmModeFreeResources(resources);
	}
	close(fd);
}

void survey_init(struct survey *survey, const char *card) {
	*survey = (struct survey){0};
	if (card) {
		add_card(survey, card);
		return;
	}
	glob_t cards;
	if (glob(DRM_DIR_NAME "/card[0-9]*", 0, NULL, &cards) == 0) {
		for (size_t i = 0; i < cards.gl_pathc; i++) {
			add_card(survey, cards.gl_pathv[i]);
		}
	}
	globfree(&cards);
}

void survey_finish(struct survey *survey) {
	for (size_t i = 0; i < survey->count; i++) {
		drmModeFreeConnector(survey->ports[i].connector);
	}
	survey->count = 0;
}

static void explain_ports(const struct survey *survey, const char *wanted) {
	char list[1024] = "";
	const struct port *named = NULL;
	for (const struct port *port = survey->ports; port < survey->ports + survey->count; port++) {
		size_t used = strlen(list);
		snprintf(list + used, sizeof(list) - used, "%s%s%s", used ? ", " : "", port->name,
			port_is_usable(port) ? " (connected)" : "");
		if (wanted && strcasecmp(wanted, port->name) == 0) {
			named = port;
		}
	}
	if (wanted && !named) {
		log_error("there is no connector called %s; choose one of: %s", wanted, list);
		return;
	}
	log_error("no display is connected to %s; plug one in and switch it on, or force the output "
			  "with video=%s:1920x1080@60D on the kernel command line. The connectors are: %s",
		named ? named->name : "any connector", named ? named->name : "CONNECTOR", list);
}

void survey_explain(const struct survey *survey, const struct display_config *config) {
	if (survey->refused_error == EACCES || survey->refused_error == EPERM) {
		log_error("no permission to open %s; run `sudo usermod -aG video,render $USER`, then log "
				  "in again",
			survey->refused_card);
	} else if (survey->count > 0) {
		explain_ports(survey, config->connector);
	} else if (config->card) {
		log_error("cannot use %s: %s; name another from " DRM_DIR_NAME ", or leave the card out "
				  "to have one chosen",
			config->card,
			survey->refused_error ? strerror(survey->refused_error) : "it has no connectors");
	} else {
		log_error("no graphics card with a display connector in " DRM_DIR_NAME "; load its KMS "
				  "driver (on a Raspberry Pi, dtoverlay=vc4-kms-v3d in config.txt; for NVIDIA, "
				  "nvidia-drm.modeset=1) and boot without nomodeset. With no display, use `throng "
				  "render` or --output offscreen");
	}
}
