/* Private to live/: OSC. A name here is an address without its root, and with dots for slashes. */
#pragma once

#include "input/osc/socket.h"
#include "live/state.h"

#define REMOTE_ROOT "/throng/"
/* In front of a target's name, for its position from 0 to 1 in place of its value. */
#define REMOTE_FADER "fader."
#define REMOTE_NAME_MAX (sizeof(REMOTE_FADER) + TARGET_NAME_MAX)

/* remote_commands.c */

/* A bare name is a parameter of the preset that is playing. */
bool remote_find(struct live *live, const char *name, struct target_ref *target);
/* Plays a message on the desk. Returns why not, or NULL with what it moved or fired in `target`. */
const char *remote_obey(struct live *live, const char *name, const struct osc_message *message,
	struct target_ref *target);

/* remote_feedback.c: sends state to the playlist's places, and to those who ask. */

struct remote_feedback;

/* The socket must outlive it. NULL on failure. */
struct remote_feedback *remote_feedback_create(struct live *live, struct osc_socket *socket);
void remote_feedback_destroy(struct remote_feedback *feedback);
/* Takes up the places in live->show. */
void remote_feedback_reload(struct remote_feedback *feedback);

/* Whether the message asks for state. If so it is answered, or `refusal` says why not. */
bool remote_feedback_answer(struct remote_feedback *feedback, const char *name,
	const struct osc_message *message, const char **refusal);
/* The sender has just played this target. */
void remote_feedback_note(struct remote_feedback *feedback, const struct target_ref *target);
