/* The former names of sim/shockwaves.h. */
#pragma once

#include "sim/shockwaves.h"

#define shocks shockwaves
#define shocks_add shockwaves_add
#define shocks_advance shockwaves_advance
#define SHOCK_SECONDS SHOCKWAVE_SECONDS
