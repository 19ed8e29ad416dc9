/* The `osc` group. */
#pragma once

#include "base/osc_place.h"

#define OSC_SEND_MAX 4

struct osc_config {
	struct osc_place listen; /* its port is 0 when OSC is off */
	struct osc_place send[OSC_SEND_MAX];
	int send_count;
};
