/* The rotation that the kernel gives a display, and when the playlist's overrides it. */
#include <stdlib.h>

#include "output/kms/orientation.h"
#include "player/wall.h"
#include "unit.h"

#define DISPLAY(settings) PRESET("") "display = { " settings " };"

TEST(the_command_line_is_read_as_the_kernel_reads_it) {
	static const struct {
		const char *line;
		int orientation;
	} cases[] = {
		{"", 0},
		{"video=HDMI-A-1:1920x1080@60D\n", 0},
		{"quiet video=HDMI-A-1:1920x1080M@60,rotate=90 rootwait\n", 270},
		{"video=HDMI-A-1:1920x1080,margin_left=8,rotate=180,margin_top=8", 180},
		{"video=HDMI-A-1:1920x1080@60D,rotate=270\n", 90},
		{"video=\"HDMI-A-1:1920x1080,rotate=270\"", 90},
		{"video=HDMI-A-1:PAL,rotate=180", 180},
		{"video=HDMI-A-1:1920x1080,rotate=45", 0},
		{"video=HDMI-A-1:rotate=90", 0},
		{"video=HDMI-A-1:1920x1080 video=HDMI-A-10:1920x1080,rotate=90", 0},
		{"video=HDMI-A-1:1920x1080,rotate=90 video=HDMI-A-1:1920x1080,rotate=180", 180},
		{"video=1920x1080,rotate=180 video=DSI-1:800x480", 180},
		{"video=HDMI-A-1:1920x1080 video=1920x1080,rotate=180", 0},
		{"acpi_video=HDMI-A-1:1920x1080,rotate=90", 0},
		{"-- video=HDMI-A-1:1920x1080,rotate=90", 0},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		if (orientation_from_command_line(cases[i].line, "HDMI-A-1") != cases[i].orientation) {
			fail_msg("%s does not give %d", cases[i].line, cases[i].orientation);
		}
	}
}

/* As the last good playlist is kept, and read again. */
static const struct show *reprinted(const char *text) {
	char *again = printed(load(text));
	const struct show *show = load(again);
	free(again);
	return show;
}

static struct layout lone_layout(const struct show *show) {
	struct wall wall = {.single_screen = WHOLE_WALL, .single_size = {800, 480}};
	wall_set_orientation(&wall, 0, 270);
	wall_arrange(&wall, &show->display, 4096);
	return wall.layout;
}

TEST(a_playlist_that_gives_no_rotation_takes_the_kernels) {
	struct layout layout = lone_layout(reprinted(DISPLAY("")));
	assert_true(layout.views[0].rotate == 270 && layout.width == 480 && layout.height == 800);
}

TEST(a_playlists_rotation_replaces_the_kernels_even_if_it_is_0) {
	struct layout layout = lone_layout(reprinted(DISPLAY("rotate = 0;")));
	assert_true(layout.views[0].rotate == 0 && layout.width == 800);
	assert_int_equal(lone_layout(reprinted(DISPLAY("rotate = 90;"))).views[0].rotate, 90);
}

TEST(each_of_several_screens_has_its_own) {
	const struct show *show = reprinted(
		DISPLAY("screens = ( { connector = \"DP-1\"; rotate = 0; }, { connector = \"DP-2\"; } );"));
	const struct screen_size sizes[SCREENS_MAX] = {{800, 480}, {800, 480}};
	struct wall wall = {0};
	wall_set_sizes(&wall, sizes);
	wall_set_orientation(&wall, 0, 90);
	wall_set_orientation(&wall, 1, 180);
	assert_true(wall_set_sizes(&wall, sizes));
	wall_arrange(&wall, &show->display, 4096);
	assert_true(wall.layout.views[0].rotate == 0 && wall.layout.views[1].rotate == 180);
	wall_set_orientation(&wall, 1, 180);
	assert_false(wall_set_sizes(&wall, sizes));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_command_line_is_read_as_the_kernel_reads_it),
		cmocka_unit_test(a_playlist_that_gives_no_rotation_takes_the_kernels),
		cmocka_unit_test(a_playlists_rotation_replaces_the_kernels_even_if_it_is_0),
		cmocka_unit_test(each_of_several_screens_has_its_own),
	};
	return RUN_TESTS(tests);
}
