/* The reply to `ctl status`. Its keys are documented, and users' scripts depend on them. */
#pragma once

#include <jansson.h>

#include "live/status/sources.h"

/* Returns a new object. */
json_t *status_json(const struct status_sources *sources);
