/* The way through a card to one display: connector, CRTC, plane, mode and RGB range. */
#pragma once

#include "output/kms/card.h"

struct route {
	char name[32]; /* the connector's */
	uint32_t connector, crtc;
	uint32_t plane; /* the CRTC's primary plane, or 0 if the driver does not say */
	struct {
		uint32_t fb, src_w, src_h;
	} plane_properties; /* looked up once, since every atomic flip needs them */
	drmModeModeInfo mode;
	struct property range; /* the connector's Broadcast RGB, and the value to give it */
	struct property depth; /* likewise its "max bpc" */
	int orientation; /* see orientation.h */
	uint64_t identity; /* a hash of the display's EDID */
};

struct routes {
	const struct route *items[SCREENS_MAX];
	int count;
};

/* Whether any has this connector, CRTC or plane. A card gives no two of its objects the same id. */
bool routes_use(const struct routes *routes, uint32_t object);

/*
 * Gives each of `ports` a CRTC of its own, or 0. They are of this card, usable or not, or NULL. One
 * that has a route among the `kept` keeps its CRTC.
 */
void route_share_crtcs(const struct card *card, const struct port *const ports[SCREENS_MAX],
	const struct routes *kept, uint32_t crtcs[SCREENS_MAX]);

/*
 * The route through `crtc` to `port`, a usable one, on a plane that none of the `others` has.
 * Changes nothing on the screen. A display swapped for another should still show something, so a
 * missing mode gives way to the best that there is. `budget` is as for choose_mode.
 */
struct route route_find(const struct card *card, const struct port *port, uint32_t crtc,
	const struct display_config *config, double budget, const struct routes *others);

/* False if the display lacks the mode that `config` asks for. */
bool route_has_mode(
	const struct port *port, const struct display_config *config, struct problem *problem);

/* Whether both lead to the same display in the same way. */
bool route_same(const struct route *a, const struct route *b);

/* Whether the driver has given up on the link, which only setting the mode afresh will mend. */
bool route_is_broken(const struct card *card, const struct route *route);

static inline struct screen_size route_size(const struct route *route) {
	return (struct screen_size){route->mode.hdisplay, route->mode.vdisplay};
}

/* A picture of this size lies at the top of its buffer, and GL counts rows from the bottom. */
static inline int route_gl_bottom(const struct route *route, struct screen_size size) {
	return route->mode.vdisplay - size.height;
}

/* Whether a picture of this size needs no scaler. */
static inline bool route_is_filled(const struct route *route, struct screen_size size) {
	return size.width == route->mode.hdisplay && size.height == route->mode.vdisplay;
}
