/*
 * Makes the driver generate a program's machine code, which linking alone does not do everywhere.
 *
 * Mesa's iris generates the code at link time and shares it between contexts. Its v3d and llvmpipe
 * wait for the first dispatch or draw, because the code depends on the textures that are bound and
 * on a draw's state, and they keep the code for one context only. They also write it to the shader
 * cache on disk. So once a program has been primed in one context, its first use in another costs a
 * read from that cache, and not a compilation. Where the cache is turned off or cannot be written,
 * these two drivers compile again in each context.
 */
#pragma once

#include "gpu/shader/compile.h"

/*
 * Runs `program`, which `job` describes, with stand-ins for all that it uses: a compute program
 * over no groups at all, and a drawn one into a few pixels, with the state that its row declares.
 * It changes the current program and the bindings of the units that the program uses.
 */
void prime_program(const struct compile_job *job, GLuint program);
