/* The overlay's setting, its font, and text on a draw list. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "render/draw_list.h"

static struct draw_list list;

static struct font *begin(int size) {
	struct font *font = font_create(size, FONT_BLOCKING);
	assert_non_null(font);
	list = (struct draw_list){font, 1000, 1000, .opacity = 1};
	return font;
}

TEST(the_overlay_is_off_unless_asked_for) {
	assert_false(load(PRESET(""))->overlay.shown);
	assert_true(load(PRESET("") "overlay = true;")->overlay.shown);
	char *form = printed(load(PRESET("") "overlay = { show = true; menu = false; size = 1.25; };"));
	const struct overlay_config *overlay = &load(form)->overlay;
	free(form);
	assert_true(overlay->shown && !overlay->menu && overlay->size == 1.25);
	assert_refusals(&(struct refusal){PRESET("") "overlay = { size = 9; };", "out of range"}, 1);
}

/* fontconfig reads its configuration once, so this runs in a child, before any font is used. */
TEST(with_only_a_broken_font_installed_there_is_no_font) {
	write_file("broken.ttf", "not a font");
	write_file("fonts.conf",
		"<fontconfig><dir prefix='cwd'>.</dir><cachedir "
		"prefix='cwd'>cache</cachedir></fontconfig>");
	pid_t child = fork();
	if (child == 0) {
		setenv("FONTCONFIG_FILE", realpath("fonts.conf", NULL), true);
		_exit(font_create(12, FONT_BLOCKING) != NULL);
	}
	int status;
	assert_int_equal(waitpid(child, &status, 0), child);
	assert_int_equal(status, 0);
}

TEST(every_glyph_fits_the_atlas_at_every_size) {
	for (int size = FONT_SIZE_MIN; size <= FONT_SIZE_MAX; size += size < 16 ? 1 : 13) {
		struct font *font = begin(size);
		assert_true(font_glyph(font, FONT_LARGE, U'↓')->width > 0);
		assert_null(font_glyph(font, FONT_BODY, 0x10ffff));
		/* This is the largest texture that a Raspberry Pi 4 has. */
		assert_true(font->width <= 4096 && font->height <= 4096);
		font_destroy(font);
	}
}

static long ink_of(const struct font *font, const struct glyph *glyph) {
	long sum = 0;
	for (int y = glyph->y; y < glyph->y + glyph->height; y++) {
		for (int x = glyph->x; x < glyph->x + glyph->width; x++) {
			sum += font->atlas[y * font->width + x];
		}
	}
	return sum;
}

static const struct glyph *shape(const char *text) {
	return &font_shape_line(list.font, FONT_BODY, text, list.width, 1, 0)->glyph;
}

TEST(single_glyphs_and_a_shaped_line_give_the_same_text) {
	struct font *font = begin(20);
	const char *text = "Hill 1080";
	long ink = 0;
	for (const char *c = text; *c; c++) {
		ink += ink_of(font, font_glyph(font, FONT_BODY, (uint32_t)*c));
	}
	assert_int_equal(shape(text)->advance, draw_list_measure(&list, FONT_BODY, text));
	assert_int_equal(ink_of(font, shape(text)), ink);
	/* The glyphs' rectangles hold all the ink that was drawn, so no letter has lost an edge. */
	struct glyph all_lines = {.y = shape(text)->y - 3, .width = font->width};
	all_lines.height = font->height - all_lines.y;
	assert_int_equal(ink_of(font, &all_lines), ink);
	font_destroy(font);
}

TEST(text_is_shaped_in_any_script_and_is_never_markup) {
	struct font *font = begin(20);
	/* Arabic letters join, which makes them narrower than they are apart. */
	assert_true(shape("ببب")->advance < 3 * shape("ب")->advance);
	/* Hebrew runs from right to left, so the left end of this pair is its second letter. */
	struct glyph second = *shape("י"), left_end = *shape("ש י");
	left_end.width = second.width;
	assert_int_equal(ink_of(font, &left_end), ink_of(font, &second));
	assert_int_equal(ink_of(font, shape("e\xcc\x81")), ink_of(font, shape("é")));
	assert_true(shape("<b>é</b>")->advance > 4 * shape("é")->advance);
	font_destroy(font);
}

TEST(a_threaded_font_gives_the_same_line_a_little_later) {
	struct font *blocking = begin(20);
	const struct glyph *expected = shape("Łódź, Москва");
	struct font *font = font_create(20, FONT_THREADED);
	const struct shaped_line *line;
	while (!(line = font_shape_line(font, FONT_BODY, "Łódź, Москва", list.width, 1, 0))) {
		usleep(1000);
	}
	assert_memory_equal(&line->glyph, expected, sizeof(*expected));
	assert_int_equal(ink_of(font, &line->glyph), ink_of(blocking, expected));
	struct atlas_rows rows;
	assert_true(font_next_change(font, &rows));
	assert_in_range(line->glyph.y, rows.top, rows.top + rows.count - line->glyph.height);
	assert_false(font_next_change(font, &rows));
	font_destroy(font);
	font_destroy(blocking);
}

TEST(a_line_in_use_stays_cached_while_others_come_and_go) {
	struct font *font = begin(12);
	struct glyph kept = *shape("Øresund");
	long ink = ink_of(font, &kept);
	for (int i = 0; i < 3 * FONT_CACHED_LINES; i++) {
		char text[16];
		snprintf(text, sizeof(text), "é %d", i);
		assert_int_not_equal(shape(text)->y, kept.y);
		assert_memory_equal(shape("Øresund"), &kept, sizeof(kept));
	}
	assert_int_equal(ink_of(font, &kept), ink);
	font_destroy(font);
}

TEST(any_bytes_stay_within_their_box) {
	struct font *font = begin(20);
	char text[300] = "";
	for (uint64_t seed = 0; seed < 200; seed++) {
		for (size_t i = 0; i + 1 < sizeof(text); i++) {
			/* Even seeds give ASCII, and odd seeds give bytes that have to be shaped. */
			text[i] = (char)(random_bits(seed, i) % (seed % 2 ? UINT8_MAX : INT8_MAX) + 1);
		}
		list.count = 0;
		draw_list_paragraph(&list, (struct box){100, 100, (double)seed, 30}, 3, UINT32_MAX, text);
		assert_true(seed < 100 || list.count >= (seed % 2 ? 3 : 4));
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
	font_destroy(font);
}

TEST(lines_break_at_spaces) {
	struct font *font = begin(20);
	double width = draw_list_measure(&list, FONT_BODY, "one two");
	assert_int_equal(draw_list_count_lines(&list, width, 9, "one two one two"), 2);
	assert_int_equal(draw_list_count_lines(&list, width - 1, 9, "one two one two"), 4);
	width = draw_list_measure(&list, FONT_BODY, "öne twö ");
	assert_int_equal(draw_list_count_lines(&list, width, 9, "öne twö öne twö"), 2);
	assert_int_equal(draw_list_count_lines(&list, 0.7 * width, 9, "öne twö öne twö"), 4);
	font_destroy(font);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_overlay_is_off_unless_asked_for),
		cmocka_unit_test(with_only_a_broken_font_installed_there_is_no_font),
		cmocka_unit_test(every_glyph_fits_the_atlas_at_every_size),
		cmocka_unit_test(single_glyphs_and_a_shaped_line_give_the_same_text),
		cmocka_unit_test(text_is_shaped_in_any_script_and_is_never_markup),
		cmocka_unit_test(a_threaded_font_gives_the_same_line_a_little_later),
		cmocka_unit_test(a_line_in_use_stays_cached_while_others_come_and_go),
		cmocka_unit_test(any_bytes_stay_within_their_box),
		cmocka_unit_test(lines_break_at_spaces),
	};
	return RUN_TESTS(tests);
}
