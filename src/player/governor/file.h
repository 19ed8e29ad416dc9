/* Prints and loads what the governor keeps from one start to the next, as JSON. */
#pragma once

#include "player/governor/governor.h"

/* The file's name in the state folder. */
#define GOVERNOR_FILE "calibration.json"

/* Returns text for the caller to free, or NULL if out of memory. */
char *governor_memory_print(const struct governor_memory *memory);

/*
 * Reads the file. If it is missing, damaged or from another version, returns false and leaves
 * `memory` alone: all of it can be measured again.
 */
bool governor_memory_load(struct governor_memory *memory, const char *path);
