/* The `macros` and `master` groups, which give the starting positions of those faders. */
#pragma once

#include "config/section.h"

/* The objects are the arrays `macros` and `masters` of a show. Row N describes element N. */
extern const struct section macros_section, master_section;
