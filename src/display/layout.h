/*
 * Arranges the screens into one wall: works out the wall's size, and the part that each screen
 * shows.
 */
#pragma once

#include "display/config.h"
#include "display/projection.h"

/* In place of a screen's index: the whole wall, with no projection applied. */
#define WHOLE_WALL (-1)

/* What one screen shows. */
struct screen_view {
	int screen;
	int width, height; /* its pixels, upright */
	int rotate;
	double region[SIDE_COUNT]; /* where its sides lie on the wall, 0..1 */
	double blend[SIDE_COUNT]; /* the share of its picture that the neighbour there also shows */
	struct projection projection;
};

struct layout {
	int width, height; /* of the wall, upright, and as fine as the finest screen */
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
/* Whether the view has sharp mask or keystone edges, which drawing it small would soften. */
bool view_needs_detail(const struct screen_view *view);
