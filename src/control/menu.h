/* Moved. */
#pragma once

#include "control/control.h"
#include "control/ui/menu.h"
