/* Private to live/: what the overlay says, laid out on a draw list. Lengths are in ems unless said.
 */
#pragma once

#include "control/menu.h"
#include "render/draw_list.h"

struct live;

/* A dark plate behind pale letters reads the same on a night sky and on paper. */
#define HUD_PLATE 0x0d0f13e2u
#define HUD_BRIGHT 0xf2f0eaffu
#define HUD_DIM 0xb6bac1ffu
#define HUD_FAINT 0x8a8e96ffu
#define HUD_TRACK 0xffffff30u
#define HUD_ACCENT 0xffc878ffu
#define HUD_ALARM 0xff9482ffu

#define HUD_MARGIN 1.2
#define HUD_GAP 0.5
#define HUD_PAD_X 0.9
#define HUD_PAD_Y 0.55
#define HUD_LINE 1.5
#define HUD_WIDTH 26.0

/* Pixels. */
double hud_em(const struct draw_list *list);
/* A line's height, in whole pixels so that lines are evenly spaced. */
double hud_line(const struct draw_list *list);
/* Draws a plate for that many lines from the top of `area`, and returns the first one's box. */
struct box hud_plate(struct draw_list *list, struct box area, double lines);
double hud_plate_height(const struct draw_list *list, double lines);
/* Takes `width` pixels off the left of `box`, or with a negative one off its right. */
struct box hud_cut(struct box *box, double width);
/* A thin bar, midway up the box, which shows where a value lies in its range. */
void hud_gauge(struct draw_list *list, struct box box, const struct target_ref *target,
	double value, uint32_t colour);

/* The decks, the notice and messages. A notice that the open menu shows is left out. */
void hud_draw_panels(struct draw_list *list, struct live *live, const struct menu *menu);
void hud_draw_menu(struct draw_list *list, const struct menu *menu);
/* Only while aligning. */
void hud_draw_aligning(struct draw_list *list, struct live *live, int screen);
