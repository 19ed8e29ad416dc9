/* Checks whether this machine can play a show, and prints each finding with its fix. */
#pragma once

#include <stdbool.h>

/* With a NULL `playlist`, checks the one that `throng play` would play. False if a check fails. */
bool doctor_run(const char *playlist, bool json);
