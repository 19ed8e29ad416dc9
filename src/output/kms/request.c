#include "output/kms/request.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

struct request request_from(const struct display_config *config) {
	struct request request = {
		.width = config->width,
		.height = config->height,
		.refresh = config->refresh,
		.rgb_range = config->rgb_range,
	};
	snprintf(request.card, sizeof(request.card), "%s", config->card ? config->card : "");
	snprintf(request.connector, sizeof(request.connector), "%s",
		config->connector ? config->connector : "");
	return request;
}

struct display_config request_config(const struct request *request) {
	return (struct display_config){
		.card = request->card[0] ? request->card : NULL,
		.connector = request->connector[0] ? request->connector : NULL,
		.width = request->width,
		.height = request->height,
		.refresh = request->refresh,
		.rgb_range = request->rgb_range,
	};
}

bool request_same_mode(const struct request *a, const struct request *b) {
	return a->width == b->width && a->height == b->height && a->refresh == b->refresh;
}

bool request_same(const struct request *a, const struct request *b) {
	return strcmp(a->card, b->card) == 0 && strcasecmp(a->connector, b->connector) == 0 &&
		request_same_mode(a, b) && a->rgb_range == b->rgb_range;
}
