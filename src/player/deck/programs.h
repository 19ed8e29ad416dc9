/*
 * Compiles ahead every program that a deck of one preset can need, at any size. A deck that is
 * loaded before its programs are ready waits for the compiler.
 */
#pragma once

#include "gpu/gpu.h"
#include "show/show.h"

/* Asks for the programs, and says whether they are ready. Never waits: see programs_ready. */
bool deck_programs_ready(struct gpu *gpu, const struct preset *preset);
/* Asks for the same programs, and waits for them. */
void deck_programs_wait(struct gpu *gpu, const struct preset *preset);
