/* Images and shapes. */
#include "unit.h"

#include <fcntl.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "image/decoder.h"
#include "show/limits.h"
#include "show/load.h"

#define OBSTACLES(list) "presets = { p = { system = \"boids\"; obstacles = " list "; }; };" PLAYS_P

static void write_png(
	const char *path, uint32_t format, int width, int height, const void *pixels) {
	png_image png = {.version = PNG_IMAGE_VERSION,
		.format = format,
		.width = (png_uint_32)width,
		.height = (png_uint_32)height};
	assert_true(png_image_write_to_file(&png, path, 0, pixels, 0, NULL));
}

static struct image food_of(const char *text) {
	return load(text)->presets[0]->assets.image;
}

TEST(a_mask_is_brightness_times_alpha_from_the_top_row) {
	static const uint8_t pixels[][4] = {
		{255, 255, 255, 255}, {255, 255, 255, 51}, {100, 100, 100, 255}, {255, 255, 255, 0}};
	write_png("a.png", PNG_FORMAT_RGBA, 2, 2, pixels);
	struct image image = food_of(PRESET("food = \"a.png\";"));
	assert_true(image.width == 2 && image.height == 2);
	assert_memory_equal(image.pixels, ((uint8_t[]){255, 51, 100, 0}), 4);
}

TEST(a_colour_counts_by_its_luminance) {
	static const uint8_t pixels[][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}};
	write_png("a.png", PNG_FORMAT_RGB, 3, 1, pixels);
	png_image png = {.version = PNG_IMAGE_VERSION};
	uint8_t grey[3];
	assert_true(png_image_begin_read_from_file(&png, "a.png"));
	png.format = PNG_FORMAT_GRAY;
	assert_true(png_image_finish_read(&png, NULL, grey, 0, NULL));
	struct image image = food_of(PRESET("food = \"a.png\";"));
	for (int i = 0; i < 3; i++) {
		assert_in_range(image.pixels[i], grey[i] - 1, grey[i] + 1);
	}
}

TEST(only_a_dark_shape_on_transparency_counts_as_white) {
	static const struct {
		uint8_t grey_alpha[3][2], food[3], obstacle[3];
	} cases[] = {
		{{{0, 255}, {35, 102}, {255, 0}}, {255, 102, 0}, {255, 102, 0}},
		/* Bright enough to feed on, but not to avoid. */
		{{{100, 255}, {100, 255}, {0, 0}}, {100, 100, 0}, {255, 255, 0}},
		/* White with a black outline, faint white, and dark with no transparency. */
		{{{255, 255}, {0, 255}, {0, 0}}, {255, 0, 0}, {255, 0, 0}},
		{{{200, 51}, {200, 51}, {0, 0}}, {40, 40, 0}, {40, 40, 0}},
		{{{35, 255}, {0, 255}, {0, 255}}, {35, 0, 0}, {35, 0, 0}},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_png("a.png", PNG_FORMAT_GA, 3, 1, cases[i].grey_alpha);
		const struct show *show = load("presets = { a = { system = slime; food = \"a.png\"; };"
									   "  b = { system = boids; mask = \"a.png\"; }; };"
									   "playlist = ( a, b );");
		assert_int_equal(message_count(), 0);
		assert_memory_equal(show->presets[0]->assets.image.pixels, cases[i].food, 3);
		assert_memory_equal(show->presets[1]->assets.image.pixels, cases[i].obstacle, 3);
	}
}

TEST(a_coloured_accent_is_part_of_a_dark_logo_but_coloured_letters_on_a_badge_are_not) {
	uint8_t rgba[8][4] = {{255, 200, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}};
	write_png("a.png", PNG_FORMAT_RGBA, 8, 1, rgba);
	const uint8_t whole_logo[8] = {255, 255, 255, 255};
	assert_memory_equal(food_of(PRESET("food = \"a.png\";")).pixels, whole_logo, 8);

	rgba[4][3] = rgba[5][3] = rgba[6][3] = 255;
	write_png("a.png", PNG_FORMAT_RGBA, 8, 1, rgba);
	const uint8_t *badge = food_of(PRESET("food = \"a.png\";")).pixels;
	assert_true(badge[0] > 180 && badge[1] == 0);
}

TEST(a_large_image_is_averaged_down) {
	int width = 4 * IMAGE_SIDE_MAX, height = 8;
	uint8_t *pixels = malloc((size_t)width * (size_t)height);
	for (int i = 0; i < width * height; i++) {
		pixels[i] = i % width < width / 2 && i % 4 == 1 ? 200 : 0;
	}
	write_png("a.png", PNG_FORMAT_GRAY, width, height, pixels);
	struct image image = food_of(PRESET("food = \"a.png\";"));
	assert_true(image.width == IMAGE_SIDE_MAX && image.height == 2);
	for (int i = 0; i < image.width * image.height; i++) {
		assert_int_equal(image.pixels[i], i % image.width < image.width / 2 ? 50 : 0);
	}

	write_png("a.png", PNG_FORMAT_GRAY, 1, 3001, pixels);
	image = food_of(PRESET("food = \"a.png\";"));
	assert_true(image.width == 1 && image.height == IMAGE_SIDE_MAX);
	free(pixels);
}

TEST(a_path_is_relative_to_whatever_names_it) {
	mkdir("parts", 0700);
	write_png("a.png", PNG_FORMAT_GRAY, 1, 1, &(uint8_t){10});
	write_png("parts/a.png", PNG_FORMAT_GRAY, 1, 1, &(uint8_t){20});
	write_file("parts/p.cfg", PRESET("food = \"a.png\";"));
	assert_int_equal(food_of("@include \"parts/p.cfg\"").pixels[0], 20);

	const char *setting = "food=a.png";
	const struct show *show = load_with(NULL,
		(struct show_request){.path = "parts/p.cfg", .settings = &setting, .setting_count = 1});
	assert_int_equal(show->presets[0]->assets.image.pixels[0], 10);
	assert_int_equal(show->presets[0]->image_path[0], '/');
}

TEST(an_image_is_inherited_shared_and_cleared) {
	write_png("a.png", PNG_FORMAT_GRAY, 1, 1, &(uint8_t){10});
	const struct show *show = load("presets = { a = { system = \"slime\"; food = \"a.png\"; };"
								   "  b = { from = \"a\"; }; c = { from = \"a\"; food = \"\"; };"
								   "  d = { system = \"slime\"; food = \"./a.png\"; }; };"
								   "playlist = ( \"a\", \"b\", \"c\", \"d\" );");
	const uint8_t *pixels = show->presets[0]->assets.image.pixels;
	assert_non_null(pixels);
	assert_ptr_equal(show->presets[1]->assets.image.pixels, pixels);
	assert_null(show->presets[2]->assets.image.pixels);
	assert_ptr_equal(show->presets[3]->assets.image.pixels, pixels);
}

TEST(an_image_with_nothing_bright_is_warned_of) {
	write_png("a.png", PNG_FORMAT_GA, 1, 1, (uint8_t[]){0, 255});
	load(PRESET("food = \"a.png\";"));
	assert_reported("warning: \"a.png\" has no bright parts");
}

TEST(bad_images_are_refused) {
	uint8_t *noise = malloc(LIMIT_IMAGE_SIDE + 1);
	for (size_t i = 0; i <= LIMIT_IMAGE_SIDE; i++) {
		noise[i] = (uint8_t)random_bits(0, i);
	}
	write_png("wide.png", PNG_FORMAT_GRAY, LIMIT_IMAGE_SIDE + 1, 1, noise);
	write_png("cut.png", PNG_FORMAT_GRAY, 100, 100, noise);
	free(noise);
	assert_int_equal(truncate("cut.png", 2000), 0);
	write_file("text.png", "This is no picture.");
	write_file("empty.png", "");
	mkfifo("pipe.png", 0600);
	static const struct refusal refusals[] = {
		{PRESET("food = \"wide.png\";"), "too large at 16385x1"},
		{PRESET("food = \"cut.png\";"), "\"cut.png\" cannot be decoded"},
		{PRESET("food = \"text.png\";"), "is not a PNG, JPEG"},
		{PRESET("food = \"empty.png\";"), "is not a PNG, JPEG"},
		{PRESET("food = \"pipe.png\";"), "not a regular file"},
		{PRESET("food = \".\";"), "it is a folder"},
		{PRESET("food = \"absent.png\";"), "No such file"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

TEST(a_faulty_helper_is_named_and_leaves_no_process) {
	static const struct {
		const char *script, *problem;
		int64_t timeout;
	} cases[] = {
		{NULL, "./helper does not start (No such file", 60 * NS_PER_SECOND},
		{"#!/bin/sh\nkill -TERM $$", "crashed (Terminated)", 60 * NS_PER_SECOND},
		{"#!/bin/sh\necho no libvips >&2; exit 127", "failed (no libvips)", 60 * NS_PER_SECOND},
		/* One pixel wide and high, with half of that pixel. */
		{"#!/bin/sh\nprintf '\\1\\0\\0\\0\\1\\0\\0\\0ab'", "gave no image", 60 * NS_PER_SECOND},
		{"#!/bin/sh\necho These are no pixels.", "cannot be decoded", 60 * NS_PER_SECOND},
		{"#!/bin/sh\nexec sleep 1000", "not decoded within 0.05 s", 50 * NS_PER_MS},
	};
	struct arena *arena = arena_create();
	const char *real = arena_printf(arena, "%s", getenv(DECODER_VARIABLE));
	setenv(DECODER_VARIABLE, "./helper", true);
	int fd = open("/dev/null", O_RDONLY);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		if (cases[i].script) {
			write_file("helper", cases[i].script);
			chmod("helper", 0700);
		}
		struct decoded_image image = decoder_run(arena, fd, IMAGE_SIDE_MAX, cases[i].timeout);
		assert_null(image.rgba);
		if (!strstr(image.problem, cases[i].problem)) {
			fail_msg("expected: %s\nreported: %s", cases[i].problem, image.problem);
		}
		assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
	}
	close(fd);
	setenv(DECODER_VARIABLE, real, true);
	arena_destroy(arena);
}

#define COMPOSED "caf\u00e9"
#define DECOMPOSED "cafe\u0301"

TEST(a_name_is_found_however_its_accents_are_composed) {
	mkdir(DECOMPOSED, 0700);
	write_png(DECOMPOSED "/" COMPOSED ".png", PNG_FORMAT_GRAY, 1, 1, &(uint8_t){10});
	write_file(DECOMPOSED "/" DECOMPOSED ".cfg", PRESET("food = \"" DECOMPOSED ".png\";"));
	const struct show *show = load("@include \"./" COMPOSED "//" COMPOSED ".cfg\"");
	assert_int_equal(show->presets[0]->assets.image.pixels[0], 10);
	assert_int_equal(access(show->presets[0]->image_path, R_OK), 0);
	for (size_t i = 0; i < show->file_count; i++) {
		assert_int_equal(access(show->files[i], R_OK), 0);
	}

	/* The playlist's own name is found too, and the exact spelling of a name wins. */
	write_png(DECOMPOSED "/" DECOMPOSED ".png", PNG_FORMAT_GRAY, 1, 1, &(uint8_t){20});
	show = load_with(NULL, (struct show_request){.path = COMPOSED "/" COMPOSED ".cfg"});
	assert_int_equal(show->presets[0]->assets.image.pixels[0], 20);
	assert_null(try_load("@include \"cafe/" COMPOSED ".cfg\"", (struct show_request){0}));
}

static void count_folders(void *data, const char *path) {
	struct stat status;
	*(int *)data += stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

TEST(the_folder_of_a_missing_name_with_an_accent_is_watched) {
	int folders = 0;
	assert_null(try_load(PRESET("food = \"absent/" COMPOSED ".png\";"),
		(struct show_request){.reporter = {.file = count_folders, .data = &folders}}));
	assert_true(folders > 0);
}

TEST(shapes_are_circles_and_boxes) {
	const struct assets *assets =
		&load(OBSTACLES("( { circle = [0, 0.5, 300]; }, { box = [0.25, 1, 40, 50.5]; } )"))
			 ->presets[0]
			 ->assets;
	assert_int_equal(assets->shape_count, 2);
	struct shape circle = assets->shapes[0], box = assets->shapes[1];
	assert_true(circle.kind == SHAPE_CIRCLE && circle.x == 0 && circle.y == 0.5);
	assert_true(circle.width == 300 && circle.height == 300);
	assert_true(box.kind == SHAPE_BOX && box.x == 0.25 && box.y == 1);
	assert_true(box.width == 40 && box.height == 50.5);
}

TEST(bad_shapes_are_refused) {
#define FOUR \
	"{ box = [0, 0, 1, 1] }, { box = [0, 0, 1, 1] }, { box = [0, 0, 1, 1] }, { box = [0, 0, 1, " \
	"1] },"
	static const struct refusal refusals[] = {
		{OBSTACLES("( { circle = [0.5, 0.5]; } )"), "write [x, y, diameter]"},
		{OBSTACLES("( { circle = [960, 0.5, 9]; } )"), "x = 960 is out of range"},
		{OBSTACLES("( { box = [0, 0, 9, -1]; } )"), "height = -1 is out of range"},
		{OBSTACLES("( { cirle = [0, 0, 9]; } )"), "did you mean \"circle\"?"},
		{OBSTACLES("( { circle = [0, 0, 9]; box = [0, 0, 9, 9]; } )"), "one circle or one box"},
		{OBSTACLES("{ circle = [0, 0, 9]; }"), "obstacles must be a list"},
		{OBSTACLES("(" FOUR FOUR FOUR FOUR FOUR ")"), "20 shapes are too many"},
	};
	assert_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_mask_is_brightness_times_alpha_from_the_top_row),
		cmocka_unit_test(a_colour_counts_by_its_luminance),
		cmocka_unit_test(only_a_dark_shape_on_transparency_counts_as_white),
		cmocka_unit_test(
			a_coloured_accent_is_part_of_a_dark_logo_but_coloured_letters_on_a_badge_are_not),
		cmocka_unit_test(a_large_image_is_averaged_down),
		cmocka_unit_test(a_path_is_relative_to_whatever_names_it),
		cmocka_unit_test(an_image_is_inherited_shared_and_cleared),
		cmocka_unit_test(an_image_with_nothing_bright_is_warned_of),
		cmocka_unit_test(bad_images_are_refused),
		cmocka_unit_test(a_faulty_helper_is_named_and_leaves_no_process),
		cmocka_unit_test(a_name_is_found_however_its_accents_are_composed),
		cmocka_unit_test(the_folder_of_a_missing_name_with_an_accent_is_watched),
		cmocka_unit_test(shapes_are_circles_and_boxes),
		cmocka_unit_test(bad_shapes_are_refused),
	};
	return RUN_TESTS(tests);
}
