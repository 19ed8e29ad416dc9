/* The way through a card to one display: connector, CRTC, plane, mode and RGB range. */
#pragma once

#include "output/kms/card.h"

/*
 * Fills in the route to `port`, a usable one of this card. Changes nothing on the screen.
 * A display swapped for another should still show something, so a missing mode gives way to the
 * best that there is.
 */
bool route_find(struct card *card, const struct port *port, const struct display_config *config,
	struct problem *problem);

/* False if the display lacks the mode that `config` asks for. */
bool route_has_mode(
	const struct port *port, const struct display_config *config, struct problem *problem);

/* Whether both lead to the same display in the same way. */
bool route_same(const struct card *a, const struct card *b);

/* Whether the driver has given up on the link, which only setting the mode afresh will mend. */
bool route_is_broken(const struct card *card);
