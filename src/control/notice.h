/* The target that a person last moved or fired, which the overlay shows for a moment. */
#pragma once

#include <stdint.h>

#include "show/target.h"

struct notice {
	struct target_ref target;
	int pickup; /* 1 or -1 if the fader must move up or down to pick up the target; otherwise 0 */
	int64_t age; /* ns; INT64_MAX if nothing has been moved or fired yet */
};
