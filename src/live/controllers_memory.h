/* Private to live/: keeps the learned bindings in the state folder. */
#pragma once

#include "control/router.h"

struct live;

/* Reads the disk, so is for before the first frame. */
void controllers_recall(struct live *live, struct router *router);
/* Unless `ticket` is 0, answers that client once they are on the disk. */
void controllers_remember(struct live *live, const struct router *router, uint64_t ticket);
