/* The former names of fixture.h. */
#include "fixture.h"

#define rig_open fixture_open
#define rig_tidy fixture_reset
#define rig_close fixture_close
