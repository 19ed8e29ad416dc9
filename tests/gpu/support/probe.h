/*
 * A probe is a compute shader from tests/gpu/probes/, which only tests run. It includes one file of
 * shaders/, so that a test can call that file's functions directly.
 */
#pragma once

#include "gpu/gpu.h"
#include "sim/system.h"

/*
 * Compiles a probe with the parameters of `system`. That and `defines` may be NULL. Aborts on
 * failure.
 */
GLuint probe(const char *name, const struct system *system, const char *defines);
