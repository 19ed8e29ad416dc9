#include "live/trial.h"

#include "live/state.h"

/* Both must pass. A GPU may queue a few frames, and a slow one shows few in that time. */
#define TRIAL_TIME (3 * NS_PER_SECOND)
#define TRIAL_FRAMES 8

/* One that its own hours keep closed has not played, but is better than having no copy at all. */
static bool counts_as_playing(const struct live *live) {
	return (live->pause == OUTPUT_ASLEEP && !live->trial.replaces_copy) ||
		(live->pause == OUTPUT_PLAYING && !live->substitute && player_is_up_to_date(live->player));
}

static void pass(struct live *live) {
	if (reloader_confirm(live->reloader, live->trial.version)) {
		live->trial = (struct trial){0};
	}
}

static void shown(struct live *live, int64_t now) {
	struct trial *trial = &live->trial;
	if (trial->version == 0 || !counts_as_playing(live)) {
		return;
	}
	trial->since = trial->since ? trial->since : now;
	if (++trial->frames >= TRIAL_FRAMES && now - trial->since >= TRIAL_TIME) {
		pass(live);
	}
}

void trial_finish(struct live *live) {
	if (live->trial.frames > 0) {
		pass(live);
	}
}

const struct part trial_part = {.shown = shown};
