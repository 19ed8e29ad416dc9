#define LOG_MODULE "kms"
#include "output/kms/card.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/log.h"
#include "output/kms/holder.h"

struct property card_property(const struct card *card, uint32_t object, const char *name) {
	struct property found = {0};
	drmModeObjectProperties *all =
		drmModeObjectGetProperties(card->fd, object, DRM_MODE_OBJECT_ANY);
	for (uint32_t i = 0; all && i < all->count_props && !found.id; i++) {
		drmModePropertyRes *property = drmModeGetProperty(card->fd, all->props[i]);
		if (property && strcmp(property->name, name) == 0) {
			found = (struct property){.id = all->props[i], .value = all->prop_values[i]};
		}
		drmModeFreeProperty(property);
	}
	drmModeFreeObjectProperties(all);
	return found;
}

struct property card_enum_entry(
	const struct card *card, uint32_t object, const char *name, const char *entry) {
	struct property found = {0};
	uint32_t id = card_property(card, object, name).id;
	drmModePropertyRes *property = id ? drmModeGetProperty(card->fd, id) : NULL;
	for (int i = 0; property && i < property->count_enums; i++) {
		if (strcmp(property->enums[i].name, entry) == 0) {
			found = (struct property){.id = id, .value = property->enums[i].value};
		}
	}
	drmModeFreeProperty(property);
	return found;
}

bool card_take_master(struct card *card, struct problem *problem) {
	/* Whoever opens a card that has no master becomes it, with no need for privileges. */
	card->master = drmIsMaster(card->fd) || drmSetMaster(card->fd) == 0;
	if (card->master || !problem) {
		return card->master;
	}
	char holder[64] = "another program";
	holder_find(card->fd, holder, sizeof(holder));
	return problem_set(problem, PROBLEM_BUSY,
		"%s is using the display (it is DRM master of %s); from a desktop, switch to a text "
		"console with Ctrl+Alt+F3 and start there, or stop it with `sudo systemctl stop "
		"display-manager`; end a splash screen with `sudo plymouth quit`, and Throng's "
		"service with `sudo systemctl stop throng`",
		holder, card->path);
}

void card_drop_master(struct card *card) {
	if (card->master && drmDropMaster(card->fd) != 0 && errno != ENODEV) {
		log_errno("cannot let go of %s", card->path);
	}
	card->master = false;
}

bool card_open(struct card *card, const struct port *port, struct problem *problem) {
	*card = (struct card){
		.fd = open(port->card, O_RDWR | O_CLOEXEC | O_NONBLOCK),
		.device = port->device,
		.serial_commits = strcmp(port->driver, "vc4") == 0,
	};
	if (card->fd < 0) {
		return problem_set(
			problem, PROBLEM_MISSING, "cannot open %s: %s", port->card, strerror(errno));
	}
	snprintf(card->path, sizeof(card->path), "%s", port->card);
	/*
	 * Without privileges, only a descriptor that has been master can become so again, so each
	 * attempt opens the card anew.
	 */
	if (!card_take_master(card, problem)) {
		card_close(card);
		return false;
	}
	return true;
}

void card_close(struct card *card) {
	if (card->fd >= 0) {
		close(card->fd);
	}
	*card = (struct card){.fd = -1};
}

/* Some drivers go on answering for a card that has been removed, but its node is deleted. */
bool card_is_gone(const struct card *card) {
	uint64_t value = 0;
	struct stat status;
	return (drmGetCap(card->fd, DRM_CAP_DUMB_BUFFER, &value) != 0 && errno == ENODEV) ||
		(fstat(card->fd, &status) == 0 && status.st_nlink == 0);
}

/* Atomic drivers take this legacy call too, so it works before an interface has been chosen. */
void card_switch_off_crtc(const struct card *card, uint32_t crtc) {
	drmModeSetCursor(card->fd, crtc, 0, 0, 0);
	if (drmModeSetCrtc(card->fd, crtc, 0, 0, 0, NULL, 0, NULL) != 0) {
		log_write(LOG_LEVEL_DEBUG, LOG_MODULE, errno, "cannot switch off CRTC %u", crtc);
	}
}

void card_switch_off(const struct card *card) {
	drmModeRes *resources = drmModeGetResources(card->fd);
	for (int i = 0; resources && i < resources->count_crtcs; i++) {
		card_switch_off_crtc(card, resources->crtcs[i]);
	}
	drmModeFreeResources(resources);
}
