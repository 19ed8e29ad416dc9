/* Every connector of every card, as they are now. */
#pragma once

#include "output/kms/choose.h"

#define SURVEY_PORTS_MAX 64

struct survey {
	struct port ports[SURVEY_PORTS_MAX];
	size_t count;
	/* A card that could not be opened, and the errno; or 0. */
	char refused_card[64];
	int refused_error;
};

/* Looks at `card`, or at all of them if that is NULL. Logs nothing and leaves no card open. */
void survey_init(struct survey *survey, const char *card);
void survey_finish(struct survey *survey);

/* Logs why choose_port found nothing for `config` here, and what to do about it. */
void survey_explain(const struct survey *survey, const struct display_config *config);
