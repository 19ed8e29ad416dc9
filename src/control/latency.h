/* Moved. */
#pragma once

#include "control/bindings/latency.h"
