/* The screens that a player fills: how large each is, and what it shows. It calls no GL. */
#pragma once

#include "render/pattern.h"

struct wall {
	int wanted; /* what one framebuffer is to show of several screens: one, or WHOLE_WALL */
	struct screen_size only; /* that framebuffer's; zero if each screen has its own */
	struct screen_size sizes[SCREENS_MAX]; /* as each was last seen */
	bool dark[SCREENS_MAX];
	int orientations[SCREENS_MAX]; /* the rotation of each, unless the playlist gives one */
	bool reoriented; /* since `layout` was worked out */
	struct layout layout;
	/* Whoever aligns the screens sets these. A keystone here stands in for the playlist's. */
	const struct keystone *keystones[SCREENS_MAX];
	struct pattern pattern;
};

void wall_set_orientation(struct wall *wall, int screen, int orientation);
/*
 * A screen whose size is zero is dark, and keeps its place. True if any size or orientation is new.
 */
bool wall_set_sizes(struct wall *wall, const struct screen_size sizes[SCREENS_MAX]);
/* Works `layout` out again, with a canvas of at most `side_max` pixels a side. */
void wall_arrange(struct wall *wall, const struct display_config *display, int side_max);

/* What the output's screen of this index shows: a screen of the layout, or WHOLE_WALL. */
int wall_resolve(const struct wall *wall, int screen);
/* The one picture that stands for all of it, as in a snapshot. Its framebuffer is left 0. */
struct screen_target wall_summary(const struct wall *wall);
/* `screen` is one of the layout, or WHOLE_WALL. */
struct screen_view wall_view(const struct wall *wall, int screen);
/* Where lettering for one screen is to go: clear of its masks, and the right way round. */
struct legible_area {
	int width, height; /* in pixels, upright */
	struct homography to_viewport; /* from 0..1 */
};

/* `in` is that screen, or WHOLE_WALL to find its part of that. */
struct legible_area wall_legible_area(const struct wall *wall, int screen, int in);
/* The screen that people are sure to see. */
int wall_main_screen(const struct wall *wall);
