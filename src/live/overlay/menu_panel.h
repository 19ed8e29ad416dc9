/* The overlay's panel for the keyboard menu. control/menu.h holds the menu's state. */
#pragma once

#include "control/ui/menu.h"
#include "render/draw_list.h"

/* Draws the menu's current page in the top left corner. */
void menu_panel_draw(struct draw_list *list, const struct menu *menu);
