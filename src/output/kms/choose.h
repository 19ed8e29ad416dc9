/*
 * Chooses the connector, the mode, the CRTC and the size to draw at. These are pure functions of
 * what the kernel reports.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>
#include <xf86drmMode.h>

#include "display/config.h"

#define CARD_PATH_MAX 128

/* One connector of one card. */
struct port {
	char card[CARD_PATH_MAX]; /* the device's path */
	dev_t device; /* the same by whatever link it was reached */
	char driver[32];
	bool renders; /* the card has a GPU of its own */
	int crtc_count; /* the most displays that the card can light at once */
	char name[32]; /* such as "HDMI-A-1" */
	drmModeConnector *connector;
};

/* Whether a display is there, or may be: some connectors cannot tell. */
bool port_is_usable(const struct port *port);

/*
 * Returns the best usable port, or NULL if there is none. With a `name`, only ports of that name
 * count. Card numbers swap between boots, so the order of `ports` decides only between ports that
 * are alike in every other way.
 */
const struct port *choose_port(const struct port *ports, size_t count, const char *name);

/* Like choose_port, but counts empty ports too: this is where a display is likeliest to arrive. */
const struct port *choose_any_port(const struct port *ports, size_t count, const char *name);

/*
 * The pixels that a GPU of this power (see gpu/quality.h) can fill on each of `screen_count`
 * screens. Dark screens count too, so that no mode changes when one of them is plugged in.
 */
double choose_pixel_budget(double power, int screen_count);

/*
 * The best mode of the size and rate that `config` asks for, or NULL if the display has none. If it
 * asks for no size, the mode is chosen for a `budget` of pixels, which may be INFINITY. Either way
 * the mode is within `pixels_max`, or else it is the display's smallest.
 */
const drmModeModeInfo *choose_mode(
	const drmModeConnector *connector, const struct display_config *config, double budget);

/* In Hz, exactly, unlike `vrefresh`. An interlaced mode refreshes once for each field. */
double mode_refresh(const drmModeModeInfo *mode);

/*
 * An index into the card's CRTCs, or -1. `possible` has a bit for each that can drive the connector
 * and `current` a bit for the one that does, if any.
 */
int choose_crtc(uint32_t possible, uint32_t current);

/* What one screen asks of the CRTCs. The masks are as for choose_crtc. */
struct crtc_claim {
	enum {
		CRTC_LATER, /* its display is missing, and should find one free when it comes */
		CRTC_NOW,
		CRTC_KEPT, /* it has one, which is the only one `possible` */
	} need;
	uint32_t possible, current;
};

/* Gives a CRTC to as many screens as can have one, in order of `need`. The others get -1. */
void choose_crtcs(const struct crtc_claim claims[SCREENS_MAX], int chosen[SCREENS_MAX]);

/*
 * The size to draw at for the plane's scaler to enlarge to `full`, given the `share` of each side
 * that the picture needs.
 */
struct screen_size choose_source(struct screen_size full, double share);
