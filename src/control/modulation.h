/* Moved. */
#pragma once

#include "control/modulation/modulation.h"
