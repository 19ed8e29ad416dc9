/* Sharing a card among screens, and what is drawn for a plane's scaler. */
#include "output/kms/request.h"
#include "unit.h"

static drmModeConnector plugged = {.connection = DRM_MODE_CONNECTED, .count_modes = 1};
static drmModeConnector empty = {.connection = DRM_MODE_DISCONNECTED};

TEST(screens_are_on_the_card_that_has_most_of_them) {
	const struct screen_config screens[] = {{.connector = "VGA-1"}, {.connector = "DP-1"},
		{.connector = "dp-2"}, {.connector = "DP-3"}};
	struct display_request request =
		request_from(&(struct display_config){.screens = screens, .screen_count = 4});
	const struct port ports[] = {
		{.device = 1, .name = "VGA-1", .connector = &plugged},
		{.device = 2, .name = "DP-2", .connector = &plugged},
		{.device = 2, .name = "DP-1", .connector = &plugged},
		{.device = 2, .name = "DP-3", .connector = &empty},
	};
	const struct port *found[SCREENS_MAX];
	assert_ptr_equal(request_find_ports(&request, ports, 4, found), &ports[2]);
	assert_null(found[0]);
	assert_ptr_equal(found[1], &ports[2]);
	assert_ptr_equal(found[2], &ports[1]);
	assert_null(found[3]);
	assert_null(request_find_ports(&request, &ports[3], 1, found));
}

static void assert_crtcs(struct crtc_claim first, struct crtc_claim second, int a, int b) {
	const struct crtc_claim claims[SCREENS_MAX] = {first, second};
	int chosen[SCREENS_MAX];
	choose_crtcs(claims, chosen);
	assert_int_equal(chosen[0], a);
	assert_int_equal(chosen[1], b);
	assert_int_equal(chosen[2], -1);
}

TEST(screens_keep_the_crtcs_that_the_console_gave_them) {
	assert_crtcs(
		(struct crtc_claim){CRTC_NOW, 0x7, 0x4}, (struct crtc_claim){CRTC_NOW, 0x7, 0x1}, 2, 0);
}

TEST(a_missing_screens_only_crtc_is_left_for_it) {
	assert_crtcs(
		(struct crtc_claim){CRTC_NOW, 0x3, 0x1}, (struct crtc_claim){CRTC_LATER, 0x1, 0}, 1, 0);
	assert_crtcs(
		(struct crtc_claim){CRTC_LATER, 0x1, 0}, (struct crtc_claim){CRTC_NOW, 0x1, 0}, -1, 0);
}

TEST(a_screen_that_plays_never_gives_up_its_crtc) {
	assert_crtcs(
		(struct crtc_claim){CRTC_NOW, 0x1, 0}, (struct crtc_claim){CRTC_KEPT, 0x1, 0}, -1, 0);
}

/* Tries every way of giving four screens one of four CRTCs, or none. */
static int most_that_can_be_lit(const struct crtc_claim *claims) {
	int most = 0;
	for (int way = 0; way < 5 * 5 * 5 * 5; way++) {
		uint32_t used = 0;
		for (int i = 0, rest = way; i < 4; i++, rest /= 5) {
			used |= claims[i].possible & (1U << rest % 5);
		}
		most = __builtin_popcount(used) > most ? __builtin_popcount(used) : most;
	}
	return most;
}

TEST(as_many_screens_are_lit_as_the_wiring_allows) {
	for (uint32_t wiring = 0; wiring < 0x10000; wiring += 7) {
		struct crtc_claim claims[SCREENS_MAX] = {0};
		for (int i = 0; i < 4; i++) {
			claims[i] = (struct crtc_claim){.need = CRTC_NOW, .possible = wiring >> 4 * i & 0xf};
		}
		int chosen[SCREENS_MAX];
		choose_crtcs(claims, chosen);
		uint32_t used = 0;
		for (int i = 0; i < 4; i++) {
			if (chosen[i] >= 0) {
				assert_true(claims[i].possible & ~used & (1U << chosen[i]));
				used |= 1U << chosen[i];
			}
		}
		assert_int_equal(__builtin_popcount(used), most_that_can_be_lit(claims));
	}
}

static void assert_source(int width, int height, double share, int drawn_width, int drawn_height) {
	struct screen_size drawn = choose_source((struct screen_size){width, height}, share);
	assert_int_equal(drawn.width, drawn_width);
	assert_int_equal(drawn.height, drawn_height);
}

TEST(a_source_is_even_and_never_less_than_was_asked) {
	assert_source(1920, 1080, 0.5, 960, 540);
	assert_source(1920, 1080, 1 / 3.0, 640, 360);
	assert_source(1366, 768, 0.5, 684, 384);
}

TEST(a_source_is_within_what_scalers_take_or_else_whole) {
	assert_source(3840, 2160, 0, 480, 270);
	assert_source(64, 40, 0.125, 64, 40);
	assert_source(1365, 767, 0.95, 1365, 767);
	assert_source(1920, 1080, 2, 1920, 1080);
	assert_source(1920, 1080, NAN, 1920, 1080);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(screens_are_on_the_card_that_has_most_of_them),
		cmocka_unit_test(screens_keep_the_crtcs_that_the_console_gave_them),
		cmocka_unit_test(a_missing_screens_only_crtc_is_left_for_it),
		cmocka_unit_test(a_screen_that_plays_never_gives_up_its_crtc),
		cmocka_unit_test(as_many_screens_are_lit_as_the_wiring_allows),
		cmocka_unit_test(a_source_is_even_and_never_less_than_was_asked),
		cmocka_unit_test(a_source_is_within_what_scalers_take_or_else_whole),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
