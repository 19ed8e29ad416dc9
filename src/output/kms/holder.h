/* Names the program that has a device open, for a message. */
#pragma once

#include <stddef.h>

/*
 * Writes a name like "Xorg (pid 612)" for another process that has the same device open as `fd`.
 * Leaves `text` alone if none can be seen: only root sees the descriptors of other users.
 */
void holder_find(int fd, char *text, size_t size);
