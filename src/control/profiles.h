/* Moved. */
#pragma once

#include "control/bindings/profiles.h"
