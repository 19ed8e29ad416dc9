/* The one line of status that systemd, a window's title and `ctl status` show. */
#pragma once

#include "live/status/sources.h"
#include "live/watchdog/service.h"

/* Says what is playing, and then what is wrong, as far as there is room. Allocates nothing. */
void status_line(const struct status_sources *sources, char line[SERVICE_STATUS_MAX]);
