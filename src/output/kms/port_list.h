/* Lists every connector of every card, and explains why none suits a playlist. */
#pragma once

#include "output/kms/choose.h"
#include "output/kms/problem.h"

#define PORTS_MAX 64

struct port_list {
	struct port ports[PORTS_MAX];
	size_t count;
	/* A card that could not be opened, and the errno; or 0. */
	char refused_card[CARD_PATH_MAX];
	int refused_error;
};

/* Looks at `card`, or at all of them if that is NULL. Logs nothing and leaves no card open. */
void port_list_init(struct port_list *list, const char *card);
/*
 * Like port_list_init, but reads the card that is open as `held` through that descriptor, unless
 * `held` is -1. The kernel probes the displays afresh only for a card's master.
 */
void port_list_init_holding(struct port_list *list, const char *card, int held);
void port_list_finish(struct port_list *list);

/* Describes why choose_port found nothing for `config`, and what to do about it. */
void port_list_describe(
	const struct port_list *list, const struct display_config *config, struct problem *problem);
/* Describes why request_find_ports found nothing on `card` for one of several screens. */
void port_list_describe_screen(const struct port_list *list, const struct display_config *config,
	const char *card, struct problem *problem);
/* Logs the problem that port_list_describe gives, as an error. */
void port_list_log_problem(const struct port_list *list, const struct display_config *config);
