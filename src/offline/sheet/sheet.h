/* Renders a contact sheet: each tile is rendered like a still, and then shrunk onto one page. */
#pragma once

#include "offline/config.h"

/* Prints any error, and returns an enum exit_status. */
int sheet_render(const struct offline_config *config);
