#include "live/state.h"

const struct part remote_part = {0};
