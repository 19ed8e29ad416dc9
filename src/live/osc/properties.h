/* The values that OSC feedback can report, numbered and read from the state feed. */
#pragma once

#include "input/osc/packet.h"
#include "live/state_feed.h"

/* First come those with names of their own, such as `fps`, and then the values of targets. */
enum {
	OSC_FIRST_FADER = 11,
	OSC_FIRST_COMMON_PARAM = OSC_FIRST_FADER + MACRO_COUNT + MASTER_COUNT,
	OSC_FIRST_PARAM = OSC_FIRST_COMMON_PARAM + COMMON_PARAM_COUNT,
	OSC_PROPERTY_COUNT = OSC_FIRST_PARAM + PARAM_MAX,
};

/* Its text leads into the show, and is good until the show next changes. */
struct osc_property {
	const char *name; /* NULL if the property is the value of `target` */
	struct target_ref target;
	struct osc_argument value;
	double position; /* of a target's value, from 0 to 1 */
	uint64_t hash; /* changes with the value; 0 if nothing that is playing has this property */
};

struct osc_property osc_property_read(const struct state_feed *feed, int index);
/* Reads a property by name. Returns false for an unknown name, and for an action's. */
bool osc_property_find(
	const struct state_feed *feed, const char *name, struct osc_property *property);
