/* Parses a display mode, as a playlist and the command line write it. */
#pragma once

#include "display/config.h"

/* Sets the mode from text such as "1920x1080" or "1920x1080@59.94". False if it is malformed. */
bool show_parse_mode(const char *text, struct display_config *display);
