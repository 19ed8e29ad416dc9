/* Copies all that one run of a pass is given into files, and describes it as JSON. */
#pragma once

#include <jansson.h>

#include "gpu/compute.h"
#include "gpu/shader/compile.h"

/* Writes the program's assembled shaders into `folder`, and returns its name and their files. */
json_t *snapshot_program(const char *folder, const struct compile_job *job);

/* Call it with the pass's resources bound. It leaves them so, and exits if it cannot write. */
json_t *snapshot_run(const char *folder, const struct compile_job *job, const struct pass_run *run);

/* The files of just the storage blocks, by binding. After a dispatch, they hold its results. */
json_t *snapshot_storage(const char *folder, GLuint program);
