/* The part of a display_config that chooses the displays, with strings of its own. */
#pragma once

#include "output/kms/choose.h"

struct screen_request {
	char connector[64]; /* empty for any */
	int width, height;
	double refresh;
	enum rgb_range rgb_range;
};

struct request {
	char card[CARD_PATH_MAX]; /* empty for any */
	struct screen_request screens[SCREENS_MAX];
	int count;
	int pixels_max;
};

struct request request_from(const struct display_config *config);
/* One screen, as a display of its own. The result points into `request`. */
struct display_config request_config(const struct request *request, int screen);

/* Whether `before` had this screen with another mode. A lone one is the same on any connector. */
bool request_changes_mode(const struct request *request, int screen, const struct request *before);
bool request_changes_any_mode(const struct request *request, const struct request *before);
bool request_same(const struct request *a, const struct request *b);

/*
 * Finds each screen's usable port, or NULL, on the one card that has most of them. Returns the
 * first of those, or NULL if there is none.
 */
const struct port *request_find_ports(const struct request *request, const struct port *ports,
	size_t count, const struct port *found[SCREENS_MAX]);
