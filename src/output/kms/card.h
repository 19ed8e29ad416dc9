/* An open DRM card: becoming its master, reading its properties, and switching it off. */
#pragma once

#include "output/kms/choose.h"
#include "output/kms/problem.h"

struct property {
	uint32_t id; /* 0 if the object has no such property */
	uint64_t value;
};

struct card {
	int fd; /* -1 if closed */
	char path[CARD_PATH_MAX];
	dev_t device;
	bool master;
	bool serial_commits; /* each commit waits for the flips of the one before, on any CRTC */
};

/* Opens the card that has `port`, as its master. Leaves it closed if it cannot. */
bool card_open(struct card *card, const struct port *port, struct problem *problem);
/* Does nothing to a card that is closed. */
void card_close(struct card *card);

/* Whether an open card has been unplugged, or its driver unbound or replaced. */
bool card_is_gone(const struct card *card);

/* Only the master may show anything. On failure, `problem` (which may be NULL) names the master. */
bool card_take_master(struct card *card, struct problem *problem);
void card_drop_master(struct card *card);

/* Stops the signal on every connector, which sends a display to standby. Blocks. */
void card_switch_off(const struct card *card);
/* The same for one CRTC. */
void card_switch_off_crtc(const struct card *card, uint32_t crtc);

struct property card_property(const struct card *card, uint32_t object, const char *name);
/* An enum property, with the value that its `entry` stands for. The id is 0 if it lacks either. */
struct property card_enum_entry(
	const struct card *card, uint32_t object, const char *name, const char *entry);
