/* Presets saved from live play. Each is a whole playlist, NAME.cfg, that plays only itself. */
#pragma once

#include "show/library.h"

/* This folder is within the state folder. */
#define SAVED_FOLDER "presets"
#define SAVED_EXTENSION ".cfg"
/* The strftime format for a time within a file's name. */
#define SAVED_TIME_FORMAT "%Y%m%d-%H%M%S"

/* Tells `library` the names and the files of the saved presets. No file is read yet. */
void saved_list(struct reader *reader, struct library *library);

/*
 * Whether a preset may be saved under this lower-case name. If not, `problem` says why. A built-in
 * name is refused, since a saved preset takes the place of a built-in one. It is slow.
 */
bool saved_name_is_usable(const char *name, char *problem, size_t size);
