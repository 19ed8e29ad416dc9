/*
 * The growth system: a triangle mesh that grows into a tree, a coral or a lichen, draws back, and
 * sprouts again. It owns the GPU buffers and runs the passes of shaders/sim/growth/. Only tests
 * include this header.
 */
#pragma once

#include "sim/growth/state.h"

extern const struct system growth_system;
