/* Measures the distance to obstacles: exactly for shapes, and by a chamfer transform for a mask. */
#include "sim/boids/obstacles.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/maths.h"

/* No distance is larger than this. */
#define FAR 4000.0F
/* A pixel of the mask is solid from this brightness up. */
#define MASK_THRESHOLD 128

static double shape_distance(const struct shape *shape, double dx, double dy) {
	if (shape->kind == SHAPE_CIRCLE) {
		return sqrt(dx * dx + dy * dy) - shape->width / 2;
	}
	dx = fabs(dx) - shape->width / 2;
	dy = fabs(dy) - shape->height / 2;
	return dx > 0 && dy > 0 ? sqrt(dx * dx + dy * dy) : fmax(dx, dy);
}

/*
 * One sweep of a chamfer transform, which carries distances forward or back. Cells outside the
 * mask are positive and those inside negative; a neighbour of the other sign is half a cell away.
 */
static void sweep(float *cells, int width, int height, int way) {
	static const struct {
		int x, y;
		float length;
	} earlier[] = {{-1, 0, 1}, {0, -1, 1}, {-1, -1, 1.4142F}, {1, -1, 1.4142F}};
	for (int row = 0; row < height; row++) {
		for (int column = 0; column < width; column++) {
			int x = way > 0 ? column : width - 1 - column;
			int y = way > 0 ? row : height - 1 - row;
			float *cell = &cells[y * width + x];
			float sign = *cell < 0 ? -1 : 1;
			for (size_t i = 0; i < COUNT_OF(earlier); i++) {
				int nx = x + way * earlier[i].x;
				int ny = y + way * earlier[i].y;
				if (nx >= 0 && nx < width && ny >= 0 && ny < height) {
					float other = sign * cells[ny * width + nx];
					float via = other < 0 ? earlier[i].length / 2 : other + earlier[i].length;
					*cell = via < sign * *cell ? sign * via : *cell;
				}
			}
		}
	}
}

/* Fits the mask whole into the cells, and fills them with distances that are measured in cells. */
static void mask_distances(const struct image *image, float *cells, int width, int height) {
	double scale = fmax((double)image->width / width, (double)image->height / height);
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			double u = (x + 0.5 - width / 2.0) * scale + image->width / 2.0;
			double v = (y + 0.5 - height / 2.0) * scale + image->height / 2.0;
			bool inside = image->pixels && u >= 0 && u < image->width && v >= 0 &&
				v < image->height &&
				image->pixels[(int)v * image->width + (int)u] >= MASK_THRESHOLD;
			cells[y * width + x] = inside ? -FAR : FAR;
		}
	}
	if (image->pixels) {
		sweep(cells, width, height, 1);
		sweep(cells, width, height, -1);
	}
}

float *obstacle_distances(
	const struct assets *assets, double world_width, double world_height, int width, int height) {
	float *cells = malloc(sizeof(float) * (size_t)width * (size_t)height);
	if (!cells) {
		return NULL;
	}
	mask_distances(&assets->image, cells, width, height);
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			double distance = cells[y * width + x] * world_width / width;
			for (size_t i = 0; i < assets->shape_count; i++) {
				const struct shape *shape = &assets->shapes[i];
				double dx = ((x + 0.5) / width - shape->x) * world_width;
				double dy = ((y + 0.5) / height - shape->y) * world_height;
				distance = fmin(distance, shape_distance(shape, dx, dy));
			}
			cells[y * width + x] = (float)clamp(distance, -FAR, FAR);
		}
	}
	return cells;
}
