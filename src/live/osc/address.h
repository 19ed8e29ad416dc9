/*
 * Converts between OSC addresses and names. A name is an address without its root, in lower case,
 * and with dots for slashes: /throng/master/speed has the name master.speed.
 */
#pragma once

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "control/command_parser.h"

#define OSC_ROOT "/throng/"
#define OSC_NAME_MAX (sizeof(COMMAND_FADER_PREFIX) + TARGET_NAME_MAX)
#define OSC_ADDRESS_MAX (sizeof(OSC_ROOT) + OSC_NAME_MAX)

/* Returns false if the address is not under the root, or is too long to be a name. */
static inline bool osc_name_of_address(const char *address, char name[OSC_NAME_MAX]) {
	size_t root = strlen(OSC_ROOT);
	if (strncasecmp(address, OSC_ROOT, root) != 0 || strlen(address + root) >= OSC_NAME_MAX) {
		return false;
	}
	for (address += root; *address; address++) {
		*name++ = (char)(*address == '/' ? '.' : tolower((unsigned char)*address));
	}
	*name = '\0';
	return true;
}

static inline void osc_address_of_name(
	const char *prefix, const char *name, char address[OSC_ADDRESS_MAX]) {
	snprintf(address, OSC_ADDRESS_MAX, OSC_ROOT "%s%s", prefix, name);
	for (char *dot = address; (dot = strchr(dot, '.'));) {
		*dot = '/';
	}
}
