/*
 * The settings that fit a screen's picture to its surface: mirror, keystone, masks and levels.
 * Positions are shares of the width and height, from the top left as the audience sees it, so they
 * hold at any resolution, rotation and mirroring.
 */
#pragma once

#include <stdbool.h>

#include "param/assets.h"

#define MASK_SIDE_MAX 2048
/* How far beyond the screen a corner may lie. */
#define CORNER_REACH 0.5

enum corner {
	CORNER_TOP_LEFT,
	CORNER_TOP_RIGHT,
	CORNER_BOTTOM_RIGHT,
	CORNER_BOTTOM_LEFT,
	CORNER_COUNT,
};

/* A side's axis is its number modulo 2, and the side opposite is 2 away. */
enum side {
	SIDE_LEFT,
	SIDE_TOP,
	SIDE_RIGHT,
	SIDE_BOTTOM,
	SIDE_COUNT,
};

/* Where on the screen the picture's corners go. */
struct keystone {
	double corners[CORNER_COUNT][2];
};

struct projection {
	bool mirror; /* left for right */
	struct keystone keystone;
	double hidden[SIDE_COUNT]; /* of the picture, by the edge mask */
	double feather[SIDE_COUNT]; /* over which the picture then fades in */
	struct image mask; /* how much of each place is hidden; a side may reach MASK_SIDE_MAX */
	const char *mask_path; /* absolute; NULL or "" if there is none */
	double gamma; /* the display's own; 0 for the sRGB curve */
	double black_level; /* the share of the signal that black is sent as */
	double brightness; /* a share of the light */
};

/* The test patterns that the screens can show while they are aligned. */
enum pattern_kind {
	PATTERN_NONE, /* the show itself */
	PATTERN_GRID, /* without masks or blends, which would hide the corners */
	PATTERN_GREY,
	PATTERN_COUNT,
};

struct pattern {
	enum pattern_kind kind;
	int screen; /* on which `corner` is marked */
	enum corner corner;
};

extern const struct projection projection_plain;
/* As a playlist names them. Each ends with NULL. */
extern const char *const corner_names[], *const side_names[];

bool keystone_equal(const struct keystone *a, const struct keystone *b);
/* Whether the corners are within reach, and enclose a convex shape that is not nearly flat. */
bool keystone_is_usable(const struct keystone *keystone);

/* A map between planes that keeps lines straight. It takes the column (x, y, 1). */
struct homography {
	double rows[3][3];
};

/* From the unit square to the corners, which must be usable. */
struct homography homography_of_keystone(const struct keystone *keystone);
/* From the unit square to the box with these sides. */
struct homography homography_of_box(const double box[SIDE_COUNT]);
struct homography homography_then(struct homography first, struct homography second);
struct homography homography_inverse(struct homography map);
void homography_apply(const struct homography *map, const double from[2], double to[2]);
