#include "display/layout.h"

#include "base/maths.h"

static const struct screen_size usual_size = {1920, 1080};

/* A feather of less than this share of the picture is as sharp as none. */
#define FEATHER_SHARP 0.004

struct screen_view view_of_wall(int width, int height) {
	return (struct screen_view){
		WHOLE_WALL, width, height, .region = {0, 0, 1, 1}, .projection = projection_plain};
}

static struct screen_size known_size(
	const struct display_config *display, const struct screen_size *sizes, int index) {
	struct screen_config screen = display_screen(display, index);
	return sizes[index].width > 0 ? sizes[index]
								  : (struct screen_size){screen.width, screen.height};
}

static struct screen_view view_of_screen(
	const struct display_config *display, const struct screen_size *sizes, int index) {
	struct screen_size size = known_size(display, sizes, index);
	for (int i = 0; i < display_screen_count(display) && size.width == 0; i++) {
		size = known_size(display, sizes, i);
	}
	size = size.width > 0 ? size : usual_size;
	struct screen_config screen = display_screen(display, index);
	struct screen_view view = screen.rotate % 180 != 0 ? view_of_wall(size.height, size.width)
													   : view_of_wall(size.width, size.height);
	view.screen = index;
	view.rotate = screen.rotate;
	view.projection = screen.projection ? *screen.projection : projection_plain;
	return view;
}

static double aspect_of(const struct screen_view *view) {
	return (double)view->width / view->height;
}

/*
 * Each screen shows the whole wall, cropped if its shape differs from the first's. Returns the
 * wall's aspect.
 */
static double arrange_clones(struct layout *layout) {
	double aspect = aspect_of(&layout->views[0]);
	for (int i = 0; i < layout->count; i++) {
		struct screen_view *view = &layout->views[i];
		double wider = aspect_of(view) / aspect;
		double spare[2] = {fmax(0, 1 - wider) / 2, fmax(0, 1 - 1 / wider) / 2};
		for (int axis = 0; axis < 2; axis++) {
			view->region[axis] = spare[axis];
			view->region[axis + 2] = 1 - spare[axis];
		}
	}
	return aspect;
}

/* Screens side by side, or rows above each other. */
struct strip {
	int count;
	double lengths[SCREENS_MAX];
	double starts[SCREENS_MAX];
	double overlaps[SCREENS_MAX + 1]; /* each with the one before it */
	double total;
};

static void strip_add(struct strip *strip, double length, struct screen_config screen, int axis) {
	int i = strip->count++;
	strip->lengths[i] = length;
	if (i > 0) {
		/* Limit the overlap, so that three screens in a line never light the same spot. */
		strip->overlaps[i] = fmin(screen.overlap[axis] * length, strip->lengths[i - 1] / 2);
		strip->starts[i] = strip->total + screen.gap[axis] * length - strip->overlaps[i];
	}
	strip->total = strip->starts[i] + length;
}

static void strip_place(const struct strip *strip, int i, int axis, struct screen_view *view) {
	view->region[axis] = strip->starts[i] / strip->total;
	view->region[axis + 2] = (strip->starts[i] + strip->lengths[i]) / strip->total;
	view->blend[axis] = strip->overlaps[i] / strip->lengths[i];
	view->blend[axis + 2] = strip->overlaps[i + 1] / strip->lengths[i];
}

/* The screens of a row are equally high, and the rows equally wide. Returns the wall's aspect. */
static double arrange_grid(
	struct layout *layout, const struct display_config *display, int columns) {
	struct strip rows = {0};
	int row_of[SCREENS_MAX] = {0};
	for (int first = 0; first < layout->count; first += columns) {
		struct strip row = {0};
		for (int i = first; i < first + columns && i < layout->count; i++) {
			strip_add(&row, aspect_of(&layout->views[i]), display_screen(display, i), 0);
		}
		for (int i = 0; i < row.count; i++) {
			strip_place(&row, i, 0, &layout->views[first + i]);
			row_of[first + i] = rows.count;
		}
		strip_add(&rows, 1 / row.total, display_screen(display, first), 1);
	}
	for (int i = 0; i < layout->count; i++) {
		strip_place(&rows, row_of[i], 1, &layout->views[i]);
	}
	return 1 / rows.total;
}

struct layout layout_compute(
	const struct display_config *display, const struct screen_size sizes[SCREENS_MAX]) {
	struct layout layout = {.count = display_screen_count(display)};
	for (int i = 0; i < layout.count; i++) {
		layout.views[i] = view_of_screen(display, sizes, i);
	}
	const int columns[] = {
		[ARRANGE_ROW] = layout.count, [ARRANGE_COLUMN] = 1, [ARRANGE_GRID] = display->columns};
	double aspect = display->arrangement == ARRANGE_CLONE
		? arrange_clones(&layout)
		: arrange_grid(&layout, display, columns[display->arrangement]);
	double width = 1;
	for (int i = 0; i < layout.count; i++) {
		const struct screen_view *view = &layout.views[i];
		width = fmax(width, view->width / (view->region[SIDE_RIGHT] - view->region[SIDE_LEFT]));
	}
	layout.width = (int)lround(width);
	layout.height = (int)lround(width / aspect);
	return layout;
}

struct screen_size layout_natural_size(const struct display_config *display, int screen) {
	struct layout layout = layout_compute(display, (struct screen_size[SCREENS_MAX]){0});
	if (screen == WHOLE_WALL || screen >= layout.count) {
		return (struct screen_size){layout.width, layout.height};
	}
	const struct screen_view *view = &layout.views[screen];
	return view->rotate % 180 != 0 ? (struct screen_size){view->height, view->width}
								   : (struct screen_size){view->width, view->height};
}

struct homography view_to_viewport(const struct screen_view *view) {
	double flip = view->projection.mirror ? -1 : 1;
	double c = round(cos(radians(view->rotate))), s = round(sin(radians(view->rotate)));
	struct homography map = homography_of_keystone(&view->projection.keystone);
	map = homography_then(map, homography_of_box((double[]){-flip, -1, flip, 1}));
	return homography_then(map, (struct homography){{{c, -s, 0}, {-s, -c, 0}, {0, 0, 1}}});
}

bool view_needs_detail(const struct screen_view *view) {
	const struct projection *projection = &view->projection;
	bool slanted = !keystone_equal(&projection->keystone, &projection_plain.keystone);
	for (int side = 0; side < SIDE_COUNT; side++) {
		bool soft = fmax(projection->feather[side], view->blend[side]) >= FEATHER_SHARP;
		if (!soft && (slanted || projection->hidden[side] > 0)) {
			return true;
		}
	}
	return projection->mask.pixels != NULL;
}
