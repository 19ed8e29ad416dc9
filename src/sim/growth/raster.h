/* Growth's raster path: the plant as a multisampled mesh, with its lines and lights over it. */
#pragma once

#include "sim/impl.h"

extern const struct raster_impl growth_raster;
