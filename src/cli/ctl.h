/* The parts of `throng ctl` that others use. */
#pragma once

#include <jansson.h>

#include "input/socket/request.h"

#define CTL_USAGE_MAX 64

/* Writes a verb with its operands, as in "goto NAME", and returns `usage`. */
const char *ctl_usage(const struct verb *verb, char usage[CTL_USAGE_MAX]);

/* For people. Members may be missing, or unknown to this version. */
void ctl_print_status(json_t *status);
