/* Playlists in memory. The only file that one can include or use as an image is part.cfg. */
#pragma once

#include <stddef.h>

/* The path of a file that holds these bytes, until the next call. */
const char *file_holding(const void *bytes, size_t size);
