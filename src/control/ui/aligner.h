/* Moves the corners of the screens, by words, keys or one knob. It draws and saves nothing. */
#pragma once

#include "control/bindings/gesture.h"
#include "display/layout.h"

enum align_command {
	ALIGN_START,
	/* In the order of enum side. */
	ALIGN_MOVE_LEFT,
	ALIGN_MOVE_UP,
	ALIGN_MOVE_RIGHT,
	ALIGN_MOVE_DOWN,
	/* In the order of enum corner. */
	ALIGN_TOP_LEFT,
	ALIGN_TOP_RIGHT,
	ALIGN_BOTTOM_RIGHT,
	ALIGN_BOTTOM_LEFT,
	ALIGN_CORNER,
	ALIGN_SCREEN,
	/* In the order of enum align_step. */
	ALIGN_FINE,
	ALIGN_NORMAL,
	ALIGN_COARSE,
	ALIGN_STEP,
	ALIGN_RESET,
	ALIGN_RESET_SCREEN,
	ALIGN_PATTERN,
	ALIGN_HELP,
	ALIGN_SAVE,
	ALIGN_DONE,
	ALIGN_LEAVE,
	ALIGN_CANCEL,
	ALIGN_NOTHING,
};

/* As `ctl align` takes them. Ends with NULL. */
extern const char *const align_words[];

enum align_step {
	STEP_FINE,
	STEP_NORMAL,
	STEP_COARSE,
	STEP_COUNT,
};

/* The pixels in each. */
extern const double align_step_pixels[STEP_COUNT];

struct align_hint {
	const char *keys, *effect;
};

/* The keys, as help shows them. Ends with NULLs. */
extern const struct align_hint align_hints[];

struct aligner {
	struct keystone keystones[SCREENS_MAX];
	struct pattern pattern; /* with the screen and the corner that are chosen */
	enum align_step step;
	int axis; /* along which a knob moves the corner */
	bool help;
	bool knob; /* one has been used */
	bool blocked; /* the last move would have gone too far */

	unsigned modifiers; /* the keys that are down */
	enum align_command repeating;
	bool pressed, turned; /* a button is down; and something has moved since */
	int64_t held, next_repeat; /* ns since the last press */
};

/* Keeps the keystones, and starts all else afresh. */
void aligner_start(struct aligner *aligner, int screen);
/* Saving and leaving are left to the caller. */
void aligner_apply(
	struct aligner *aligner, const struct layout *layout, enum align_command command);
/* Each of these two may move a corner by itself, and returns what else is to be done. */
enum align_command aligner_handle_gesture(
	struct aligner *aligner, const struct layout *layout, const struct gesture *gesture);
/* Repeats a held key. */
enum align_command aligner_advance(struct aligner *aligner, int64_t elapsed);

/* What a character that is typed at a terminal does. */
enum align_command align_command_of_character(int character);
