#include "display/projection.h"

#include <math.h>

/* Twice the least area of the triangle at a corner, where the whole screen has an area of 1. */
#define TURN_MIN 0.01

const struct projection projection_plain = {
	.keystone = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
	.brightness = 1,
};

const char *const corner_names[] = {"top_left", "top_right", "bottom_right", "bottom_left", NULL};
const char *const side_names[] = {"left", "top", "right", "bottom", NULL};

bool keystone_equal(const struct keystone *a, const struct keystone *b) {
	for (int i = 0; i < CORNER_COUNT; i++) {
		if (a->corners[i][0] != b->corners[i][0] || a->corners[i][1] != b->corners[i][1]) {
			return false;
		}
	}
	return true;
}

/* Twice the area of the triangle of a corner and its neighbours; negative if it turns back. */
static double turn_at(const struct keystone *keystone, int corner) {
	const double *at = keystone->corners[corner];
	const double *next = keystone->corners[(corner + 1) % CORNER_COUNT];
	const double *last = keystone->corners[(corner + CORNER_COUNT - 1) % CORNER_COUNT];
	return (next[0] - at[0]) * (last[1] - at[1]) - (next[1] - at[1]) * (last[0] - at[0]);
}

bool keystone_is_usable(const struct keystone *keystone) {
	for (int i = 0; i < CORNER_COUNT; i++) {
		const double *at = keystone->corners[i];
		if (fmax(fabs(at[0] - 0.5), fabs(at[1] - 0.5)) > 0.5 + CORNER_REACH ||
			turn_at(keystone, i) < TURN_MIN) {
			return false;
		}
	}
	return true;
}

/*
 * In perspective, the depth of each corner goes as the area of the triangle at the corner opposite.
 * Three corners, each times its depth, then fix the map.
 */
struct homography homography_of_keystone(const struct keystone *keystone) {
	double near = turn_at(keystone, CORNER_BOTTOM_RIGHT);
	double right = turn_at(keystone, CORNER_BOTTOM_LEFT) / near;
	double below = turn_at(keystone, CORNER_TOP_RIGHT) / near;
	struct homography map = {.rows[2] = {right - 1, below - 1, 1}};
	for (int axis = 0; axis < 2; axis++) {
		double origin = keystone->corners[CORNER_TOP_LEFT][axis];
		map.rows[axis][0] = right * keystone->corners[CORNER_TOP_RIGHT][axis] - origin;
		map.rows[axis][1] = below * keystone->corners[CORNER_BOTTOM_LEFT][axis] - origin;
		map.rows[axis][2] = origin;
	}
	return map;
}

struct homography homography_of_box(const double box[SIDE_COUNT]) {
	return (struct homography){{
		{box[SIDE_RIGHT] - box[SIDE_LEFT], 0, box[SIDE_LEFT]},
		{0, box[SIDE_BOTTOM] - box[SIDE_TOP], box[SIDE_TOP]},
		{0, 0, 1},
	}};
}

struct homography homography_then(struct homography first, struct homography second) {
	struct homography both = {0};
	for (int row = 0; row < 3; row++) {
		for (int column = 0; column < 3; column++) {
			for (int i = 0; i < 3; i++) {
				both.rows[row][column] += second.rows[row][i] * first.rows[i][column];
			}
		}
	}
	return both;
}

/* Its scale does not matter, so the adjugate will do. */
struct homography homography_inverse(struct homography map) {
	struct homography inverse;
	for (int row = 0; row < 3; row++) {
		const double *a = map.rows[(row + 1) % 3], *b = map.rows[(row + 2) % 3];
		for (int column = 0; column < 3; column++) {
			int i = (column + 1) % 3, j = (column + 2) % 3;
			inverse.rows[column][row] = a[i] * b[j] - a[j] * b[i];
		}
	}
	return inverse;
}

void homography_apply(const struct homography *map, const double from[2], double to[2]) {
	double mapped[3];
	for (int i = 0; i < 3; i++) {
		mapped[i] = map->rows[i][0] * from[0] + map->rows[i][1] * from[1] + map->rows[i][2];
	}
	to[0] = mapped[0] / mapped[2];
	to[1] = mapped[1] / mapped[2];
}
