/* Notices cards and displays coming and going, without ever waiting for one. */
#pragma once

#include <systemd/sd-event.h>

struct hotplug;

/*
 * Calls `changed` when a card or a display may have come or gone, perhaps many times for one cable.
 * Logs why and returns NULL if it cannot.
 */
struct hotplug *hotplug_create(sd_event *loop, void (*changed)(void *data), void *data);
void hotplug_destroy(struct hotplug *hotplug);
