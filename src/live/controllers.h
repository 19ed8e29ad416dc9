/* Private to live/: MIDI and evdev devices, their bindings and their LEDs. */
#pragma once

#include "show/target.h"

struct live;

/* Binds the next control that moves to `target`, and remembers it. NULL gives up waiting. */
void controllers_learn(struct live *live, const struct target_ref *target);
/* While `diverted`, every control goes to aligning_feel, and none to its binding. */
void controllers_divert(struct live *live, bool diverted);
/* What is waiting for a control, or NULL. */
const struct target_ref *controllers_learning(const struct live *live);
