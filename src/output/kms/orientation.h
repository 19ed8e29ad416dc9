/*
 * How the kernel says that a display is mounted. An orientation is the clockwise turn that makes
 * the picture upright, in degrees, like the playlist's `rotate`.
 */
#pragma once

#include "output/kms/card.h"

/* The connector's "panel orientation" plus the `rotate=` of its `video=`, as the console has it. */
int orientation_find(const struct card *card, const struct port *port);

/* What a kernel command line's `video=CONNECTOR:MODE,rotate=DEGREES` asks for. */
int orientation_from_command_line(const char *line, const char *connector);
