/* From the screens' sizes to the size of the canvas, and to what each screen shows of it. */
#pragma once

#include "display/config.h"
#include "display/projection.h"

/* In place of a screen's index: all of the canvas, with nothing done to it. */
#define WHOLE_WALL (-1)

/* What one screen shows. */
struct screen_view {
	int screen;
	int width, height; /* its pixels, upright */
	int rotate;
	double region[SIDE_COUNT]; /* where its sides lie on the canvas, 0..1 */
	double blend[SIDE_COUNT]; /* the share of its picture that the neighbour there also shows */
	struct projection projection;
};

struct layout {
	int width, height; /* of the canvas, upright, and as fine as the finest screen */
	struct screen_view views[SCREENS_MAX];
	int count;
};

/*
 * A screen whose size is zero is taken to have its configured mode, or failing that the size of the
 * first that has one, or 1920x1080. The views' masks point where the display's do.
 */
struct layout layout_compute(
	const struct display_config *display, const struct screen_size sizes[SCREENS_MAX]);

/* The pixels that a screen, or WHOLE_WALL, has if the playlist's modes hold. */
struct screen_size layout_natural_size(const struct display_config *display, int screen);

struct screen_view view_of_wall(int width, int height);
/* From the view's picture, 0..1 with y down, to the viewport, -1..1 with y up. */
struct homography view_to_viewport(const struct screen_view *view);
/* Whether it has sharp edges of its own, which would be softened if it were drawn small. */
bool view_needs_detail(const struct screen_view *view);
