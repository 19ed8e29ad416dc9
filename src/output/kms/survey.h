/* Every connector of every card, as they are now. */
#pragma once

#include "output/kms/choose.h"
#include "output/kms/problem.h"

#define SURVEY_PORTS_MAX 64

struct survey {
	struct port ports[SURVEY_PORTS_MAX];
	size_t count;
	/* A card that could not be opened, and the errno; or 0. */
	char refused_card[CARD_PATH_MAX];
	int refused_error;
};

/* Looks at `card`, or at all of them if that is NULL. Logs nothing and leaves no card open. */
void survey_init(struct survey *survey, const char *card);
/*
 * The same, but looks at the card that is open as `held` through that descriptor, unless it is -1.
 * The kernel asks the displays afresh only for a card's master.
 */
void survey_init_holding(struct survey *survey, const char *card, int held);
void survey_finish(struct survey *survey);

/* Why choose_port found nothing for `config` here, and what to do about it. */
void survey_describe(
	const struct survey *survey, const struct display_config *config, struct problem *problem);
/* The same for one of several screens, for which request_find_ports found nothing on `card`. */
void survey_describe_screen(const struct survey *survey, const struct display_config *config,
	const char *card, struct problem *problem);
/* Logs the first as an error. */
void survey_explain(const struct survey *survey, const struct display_config *config);
