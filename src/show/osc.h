/* What a playlist's `osc` group says: where to listen, and where to send state. */
#pragma once

#include "base/net_address.h"

#define OSC_SEND_MAX 4

struct osc_config {
	struct net_address listen; /* its port is 0 when OSC is off */
	struct net_address send[OSC_SEND_MAX];
	int send_count;
};
