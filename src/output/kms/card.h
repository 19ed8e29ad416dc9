/* An open card, and the route through it from a framebuffer to the chosen display. */
#pragma once

#include "output/kms/choose.h"

struct card {
	int fd;
	char path[64];
	char connector_name[32];
	uint32_t connector, crtc;
	uint32_t plane; /* the CRTC's primary plane, or 0 if the driver does not say */
	uint32_t plane_fb_property; /* looked up once, since every atomic flip needs it */
	drmModeModeInfo mode;
};

/* Chooses a display and becomes its card's master. Logs the fix and returns false if it cannot. */
bool card_init(struct card *card, const struct display_config *config);
/* Also safe after card_init has failed. */
void card_finish(struct card *card);

/* Only the master may show anything. Logs who is in the way and returns false if it cannot be. */
bool card_take_master(const struct card *card);
void card_drop_master(const struct card *card);

struct property {
	uint32_t id; /* 0 if the object has no such property */
	uint64_t value;
};

struct property card_property(const struct card *card, uint32_t object, const char *name);
