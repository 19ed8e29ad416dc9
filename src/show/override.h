/* Applies a --set KEY=VALUE to a show that is being loaded, with the readers of a playlist. */
#pragma once

#include "config/reader.h"

/* Changes a macro, a master, or a parameter in every played preset that has it. */
void override_apply(struct reader *reader, const char *text);
