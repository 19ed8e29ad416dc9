#include "schedule/sync.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "schedule/timeline.h"

/* A reading this close to what was expected is followed by this fraction in each frame. */
#define JITTER (50 * NS_PER_MS)
#define SMOOTHING 16
/* A reading this far from it means that the clock has been set. */
#define STEP NS_PER_SECOND
/* A change that is this near is waited for, since one more fade would hardly be over by then. */
#define SOON (5 * NS_PER_SECOND)
/* The least time that a detour is given, if its entry is that long. */
#define GRACE (10 * NS_PER_SECOND)

void sync_start(struct sync *sync, struct sequencer *sequencer, int64_t now) {
	*sync = (struct sync){.time = now};
	struct timeline *timeline = sequencer_timeline(sequencer);
	if (timeline) {
		sequencer_start_at(sequencer, timeline_place(timeline, now));
	}
}

/* Returns how far the clock was from what was expected. */
static int64_t read_clock(struct sync *sync, int64_t now, int64_t elapsed) {
	int64_t error = now - sync->time - elapsed;
	sync->time += elapsed + (llabs(error) > JITTER ? error : error / SMOOTHING);
	return llabs(error);
}

static void plan(struct sync *sync, struct timeline *timeline, int64_t goal) {
	sync->planned = true;
	sync->goal = goal;
	sync->change = timeline_change(timeline, goal);
}

/* The first change after `wait` ns from now that leads to another cue than the one at `place`. */
static void plan_next(struct sync *sync, struct timeline *timeline, int64_t place, int64_t wait) {
	int64_t goal = timeline_place(timeline, sync->time + wait) + 1;
	plan(sync, timeline, goal + (goal == place));
}

static void rejoin(struct sync *sync, struct sequencer *sequencer, int64_t place, bool briefly) {
	sync->planned = sync->adrift = sync->detour = false;
	sequencer_lead(sequencer, place, briefly);
}

static void choose(struct sync *sync, struct sequencer *sequencer, int64_t place) {
	struct timeline *timeline = sequencer_timeline(sequencer);
	struct sequencer_position position = sequencer_position(sequencer);
	if (sync->detour) {
		const struct show_entry *entry = sequencer_view(sequencer).current.entry;
		int64_t alone = entry->duration - entry->fade;
		int64_t grace = (alone < GRACE ? alone : GRACE) - position.played;
		plan_next(sync, timeline, position.current, grace > 0 ? grace : 0);
	} else if (position.current == place - 1 &&
		sync->time - timeline_change(timeline, place) <
			timeline_entry(timeline, place - 1)->fade + SOON) {
		plan(sync, timeline, place);
	} else if (position.current == place ||
		timeline_change(timeline, place + 1) - sync->time < SOON) {
		plan_next(sync, timeline, position.current, 0);
	} else {
		rejoin(sync, sequencer, place, true);
	}
}

void sync_follow(struct sync *sync, struct sequencer *sequencer, int64_t now, int64_t elapsed) {
	int64_t error = read_clock(sync, now, elapsed);
	struct timeline *timeline = sequencer_timeline(sequencer);
	if (!timeline) {
		return;
	}
	struct sequencer_view view = sequencer_view(sequencer);
	struct sequencer_position position = sequencer_position(sequencer);
	int64_t place = timeline_place(timeline, sync->time);
	if (view.current.serial != sync->serial) {
		sync->serial = view.current.serial;
		sync->detour = position.detour;
		sync->planned = false;
	}
	sync->detour &= position.current != place;
	sync->adrift = (sync->adrift || error > SYNC_FAR) && !sync->detour;

	bool taken = position.stopped || position.commanded || view.manual;
	if (sync->adrift && !taken) {
		/* Even to the same place, since the cue's age is wrong. */
		rejoin(sync, sequencer, place, true);
	} else if (!view.fading || view.manual) {
		/* A fade that is due keeps its goal, or a slow player would chase the clock for ever. */
		sync->planned &= sync->change <= sync->time && error < STEP && !taken;
		if (!sync->planned && !taken && view.show->entry_count > 1) {
			choose(sync, sequencer, place);
		}
	}
	if (sync->planned) {
		sequencer_plan(sequencer, sync->goal, sync->change - sync->time);
	}
}

void sync_switch(struct sync *sync, struct sequencer *sequencer, bool revision) {
	struct timeline *timeline = sequencer_timeline(sequencer);
	/* The cue plays on. If the timeline has moved, the next frame finds it out of step. */
	if (timeline && !sequencer_position(sequencer).replaced) {
		return;
	}
	sync->planned = false;
	if (!timeline) {
		sync->detour = false;
		return;
	}
	struct sequencer_view view = sequencer_view(sequencer);
	const struct cue *shown = view.fading && !view.manual ? &view.incoming : &view.current;
	int64_t place = timeline_place(timeline, sync->time);
	/* Whoever has chosen or held a preset, and now edits it, wants to go on seeing it. */
	bool kept = revision && (sync->detour || sequencer_position(sequencer).stopped) &&
		strcmp(shown->entry->preset->name, timeline_entry(timeline, place)->preset->name) != 0;
	if (!kept) {
		rejoin(sync, sequencer, place, revision);
	}
}

static int64_t age_of(const struct sync_view *view, struct timeline *timeline, int64_t place) {
	if (place < view->place - 1 || place > view->place + 1) {
		return SYNC_NO_AGE;
	}
	int64_t age = view->time - timeline_change(timeline, place);
	return age > 0 ? age : 0;
}

struct sync_view sync_view(const struct sync *sync, const struct sequencer *sequencer) {
	struct sync_view view = {
		.time = sync->time, .current_age = SYNC_NO_AGE, .incoming_age = SYNC_NO_AGE};
	struct timeline *timeline = sequencer_timeline(sequencer);
	if (!timeline) {
		return view;
	}
	struct sequencer_view cues = sequencer_view(sequencer);
	struct sequencer_position position = sequencer_position(sequencer);
	view.active = true;
	view.place = timeline_place(timeline, sync->time);
	view.in_step =
		!cues.manual && (cues.fading ? position.incoming : position.current) == view.place;
	view.remaining = cues.show->entry_count > 1
		? timeline_change(timeline, view.place + 1) - sync->time
		: INT64_MAX;
	view.current_age = age_of(&view, timeline, position.current);
	view.incoming_age = age_of(&view, timeline, position.incoming);
	return view;
}
