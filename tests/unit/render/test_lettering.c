/* The overlay's setting, its font, and text on a draw list. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "render/draw_list.h"
#include "show/overlay.h"

static struct draw_list list;

static struct font *begin(int size) {
	struct font *font = font_load(font_paths, size);
	assert_non_null(font);
	list = (struct draw_list){font, 1000, 1000, .opacity = 1};
	return font;
}

TEST(the_overlay_is_off_unless_asked_for) {
	assert_false(load(PRESET(""))->overlay->shown);
	assert_true(load(PRESET("") "overlay = true;")->overlay->shown);
	char *form = printed(load(PRESET("") "overlay = { show = true; menu = false; size = 1.25; };"));
	const struct overlay_config *overlay = load(form)->overlay;
	free(form);
	assert_true(overlay->shown && !overlay->menu && overlay->size == 1.25);
	assert_refusals(&(struct refusal){PRESET("") "overlay = { size = 9; };", "out of range"}, 1);
}

TEST(fonts_that_are_missing_or_broken_are_passed_over) {
	write_file("broken.ttf", "not a font");
	assert_null(font_load((const char *const[]){"missing.ttf", "broken.ttf", NULL}, 12));
	struct font *font = font_load((const char *const[]){"broken.ttf", font_paths[0], NULL}, 12);
	assert_non_null(font);
	free(font);
}

TEST(the_last_letter_fits_the_atlas_at_the_largest_size) {
	struct font *font = begin(FONT_SIZE_MAX);
	const struct glyph *unknown = font_glyph(font, FONT_BODY, '?');
	assert_ptr_not_equal(font_glyph(font, FONT_BODY, 0x45f), unknown);
	assert_ptr_equal(font_glyph(font, FONT_BODY, 0x10ffff), unknown);
	free(font);
}

TEST(any_bytes_stay_within_their_box) {
	struct font *font = begin(20);
	char text[300] = "";
	for (uint64_t seed = 0; seed < 200; seed++) {
		for (size_t i = 0; i + 1 < sizeof(text); i++) {
			text[i] = (char)(random_bits(seed, i) % UINT8_MAX + 1);
		}
		list.count = 0;
		draw_list_paragraph(&list, (struct box){100, 100, (double)seed, 30}, 3, UINT32_MAX, text);
		assert_true(seed < 100 || list.count > 3);
		/* A letter may lean a little beyond its advance. */
		for (const struct quad *quad = list.quads; quad < list.quads + list.count; quad++) {
			assert_true(quad->x >= 97 && quad->x + quad->width <= 103 + (double)seed);
			assert_true(quad->y >= 100 && quad->y + quad->height <= 190);
		}
	}
	for (int i = 0; i < DRAW_LIST_QUADS_MAX; i++) {
		draw_list_text(
			&list, (struct box){0, 0, 99, 30}, (struct pen){.colour = UINT32_MAX}, "full");
	}
	assert_int_equal(list.count, DRAW_LIST_QUADS_MAX);
	free(font);
}

TEST(lines_break_at_spaces) {
	struct font *font = begin(20);
	double width = draw_list_measure(&list, FONT_BODY, "one two");
	assert_int_equal(draw_list_count_lines(&list, width, 9, "one two one two"), 2);
	assert_int_equal(draw_list_count_lines(&list, width - 1, 9, "one two one two"), 4);
	free(font);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_overlay_is_off_unless_asked_for),
		cmocka_unit_test(fonts_that_are_missing_or_broken_are_passed_over),
		cmocka_unit_test(the_last_letter_fits_the_atlas_at_the_largest_size),
		cmocka_unit_test(any_bytes_stay_within_their_box),
		cmocka_unit_test(lines_break_at_spaces),
	};
	return RUN_TESTS(tests);
}
