/*
 * The part of a display_config that chooses displays and modes. It owns its strings, so it outlives
 * the show that it came from.
 */
#pragma once

#include "output/kms/choose.h"

struct screen_request {
	char connector[64]; /* empty for any */
	int width, height;
	double refresh;
	enum rgb_range rgb_range;
};

struct display_request {
	char card[CARD_PATH_MAX]; /* empty for any */
	struct screen_request screens[SCREENS_MAX];
	int count;
	int pixels_max;
};

struct display_request request_from(const struct display_config *config);
/* Returns one screen as a display_config of its own, which points into `request`. */
struct display_config request_config(const struct display_request *request, int screen);

/*
 * Whether `before` had this screen with another mode. A single screen counts as the same screen on
 * any connector.
 */
bool request_changes_mode(
	const struct display_request *request, int screen, const struct display_request *before);
bool request_changes_any_mode(
	const struct display_request *request, const struct display_request *before);
bool request_same(const struct display_request *a, const struct display_request *b);

/*
 * Finds each screen's usable port, or NULL, on the one card that has most of them. Returns the
 * first port found, or NULL if there is none.
 */
const struct port *request_find_ports(const struct display_request *request,
	const struct port *ports, size_t count, const struct port *found[SCREENS_MAX]);
