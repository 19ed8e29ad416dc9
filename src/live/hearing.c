#include "live/state.h"

const struct part hearing_part = {0};
