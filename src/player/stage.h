/* The GPU's side of a player: two decks, holding what the sequencer shows, and the last pass. */
#pragma once

#include "player/loader.h"

struct stage_config {
	struct gpu *gpu;
	struct sequencer *sequencer;
	const struct control *control;
	int width, height; /* of the canvas, upright */
	/* As in struct player_config. */
	bool live;
	double power;
	struct governor *governor;
	const struct hangs *hangs;
	struct progress_listener progress;
};

struct stage {
	struct sequencer *sequencer;
	bool live;
	unsigned presented, precompiled; /* a bit for each set of shaders that a view has needed */
	struct loader loader;
	struct presenter presenter;
	struct deck decks[2];
	struct deck *current, *incoming;
	struct sequencer_view view; /* what the decks hold */
	struct {
		bool fading; /* from `current` to a copy of it in `incoming` */
		double progress;
		double seconds; /* that the fade takes */
	} resize;
	int64_t rest; /* ns until loading is tried again */
	enum health health; /* of the current deck */
	uint64_t reseeded; /* the serial of the last cue that was, for its health */
	uint64_t reseeds, bursts; /* of those that the desk has counted, how many are done */
};

/* The decks start empty. Logs why and returns false on failure. Call stage_finish either way. */
bool stage_init(struct stage *stage, const struct stage_config *config);
void stage_finish(struct stage *stage);

/* Loads the current cue on empty decks, passing over up to `tries` - 1 that fail. */
bool stage_fill(struct stage *stage, size_t tries);
/* Empties the decks if the sequencer has moved on to other cues without them. */
void stage_drop_stale(struct stage *stage);

/* After sequencer_switch, as deck_revise for each deck. */
void stage_revise(struct stage *stage);

/* Between frames, as player_prepare. An `optional` incoming cue waits to be asked for. */
void stage_prepare(struct stage *stage, int64_t spare, bool optional);
/* At the start of a frame: what sequencer_advance takes as `ready`. */
uint64_t stage_ready(struct stage *stage, int64_t elapsed);
/* Follows the sequencer, then steps and draws as player_advance says. */
bool stage_advance(struct stage *stage, int64_t elapsed, int64_t unseen);

/* What the frame just advanced is made of. Its times and pixels are left 0. */
struct governor_frame stage_describe(const struct stage *stage);

/* The decks' pictures and how they mix. */
struct composition stage_compose(const struct stage *stage);
/* Takes up the screens' masks and shaders. Logs why and returns false on failure. */
bool stage_set_layout(struct stage *stage, const struct layout *layout);
void stage_present(struct stage *stage, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target);
