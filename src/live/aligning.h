/* Private to live/: the saved corners of the screens, and the mode in which they are moved. */
#pragma once

#include "control/aligner.h"

struct live;

/* NULL unless the screens are being aligned. */
const struct aligner *aligning_now(const struct live *live);
/* One line for whoever is aligning, such as "Not saved yet". It may be empty, or hold any bytes. */
const char *aligning_notice(const struct live *live);

/* Takes what the controllers do, while aligning. */
void aligning_feel(struct live *live, const struct gesture *gesture);
