#include "output/kms/request.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

struct display_request request_from(const struct display_config *config) {
	struct display_request request = {
		.count = display_screen_count(config), .pixels_max = config->pixels_max};
	snprintf(request.card, sizeof(request.card), "%s", config->card ? config->card : "");
	for (int i = 0; i < request.count; i++) {
		struct screen_config given = display_screen(config, i);
		struct screen_request *screen = &request.screens[i];
		*screen = (struct screen_request){
			.width = given.width,
			.height = given.height,
			.refresh = given.refresh,
			.rgb_range = given.rgb_range,
		};
		snprintf(screen->connector, sizeof(screen->connector), "%s",
			given.connector ? given.connector : "");
	}
	return request;
}

struct display_config request_config(const struct display_request *request, int screen) {
	const struct screen_request *asked = &request->screens[screen];
	return (struct display_config){
		.card = request->card[0] ? request->card : NULL,
		.connector = asked->connector[0] ? asked->connector : NULL,
		.width = asked->width,
		.height = asked->height,
		.refresh = asked->refresh,
		.rgb_range = asked->rgb_range,
		.pixels_max = request->pixels_max,
	};
}

static bool same_mode(const struct screen_request *a, const struct screen_request *b) {
	return a->width == b->width && a->height == b->height && a->refresh == b->refresh;
}

static bool same_connector(const struct screen_request *a, const struct screen_request *b) {
	return strcasecmp(a->connector, b->connector) == 0;
}

bool request_changes_mode(
	const struct display_request *request, int screen, const struct display_request *before) {
	const struct screen_request *now = &request->screens[screen];
	bool alone = request->count == 1 && before->count == 1;
	for (int i = 0; i < before->count; i++) {
		if (alone || same_connector(now, &before->screens[i])) {
			return !same_mode(now, &before->screens[i]);
		}
	}
	return false;
}

bool request_changes_any_mode(
	const struct display_request *request, const struct display_request *before) {
	bool changes = false;
	for (int i = 0; i < request->count; i++) {
		changes |= request_changes_mode(request, i, before);
	}
	return changes;
}

bool request_same(const struct display_request *a, const struct display_request *b) {
	bool same =
		strcmp(a->card, b->card) == 0 && a->count == b->count && a->pixels_max == b->pixels_max;
	for (int i = 0; same && i < a->count; i++) {
		const struct screen_request *x = &a->screens[i], *y = &b->screens[i];
		same = same_connector(x, y) && same_mode(x, y) && x->rgb_range == y->rgb_range;
	}
	return same;
}

const struct port *request_find_ports(const struct display_request *request,
	const struct port *ports, size_t count, const struct port *found[SCREENS_MAX]) {
	for (int i = 0; i < request->count; i++) {
		found[i] = choose_port(ports, count, request_config(request, i).connector);
	}
	const struct port *best = NULL;
	int most = 0;
	for (int i = 0; i < request->count; i++) {
		int sharing = 0;
		for (int k = 0; found[i] && k < request->count; k++) {
			sharing += found[k] && found[k]->device == found[i]->device;
		}
		if (sharing > most) {
			most = sharing;
			best = found[i];
		}
	}
	for (int i = 0; best && i < request->count; i++) {
		if (found[i] && found[i]->device != best->device) {
			found[i] = NULL;
		}
	}
	return best;
}
