/* Shaders that only tests run, from tests/gpu/probes/. Each starts with one of shaders/. */
#pragma once

#include "gpu/gpu.h"
#include "sim/system.h"

/* It sees the parameters of `system`, which may be NULL, as may `defines`. Aborts on failure. */
GLuint probe(const char *name, const struct system *system, const char *defines);
