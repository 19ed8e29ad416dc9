/* Events in, moves and actions on the desk out, as the bindings say. */
#pragma once

#include "control/control.h"

struct router;

/* NULL if out of memory. */
struct router *router_create(struct control *control, const struct show *show);
void router_destroy(struct router *router);

struct event_sink router_sink(struct router *router);
