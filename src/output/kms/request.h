/* The part of a display_config that chooses the display, with strings of its own. */
#pragma once

#include "output/kms/choose.h"

struct request {
	char card[CARD_PATH_MAX], connector[64]; /* empty for any */
	int width, height;
	double refresh;
	enum rgb_range rgb_range;
};

struct request request_from(const struct display_config *config);
/* The result points into `request`. */
struct display_config request_config(const struct request *request);

bool request_same_mode(const struct request *a, const struct request *b);
bool request_same(const struct request *a, const struct request *b);
