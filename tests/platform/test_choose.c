#include <stdio.h>

#include "base/maths.h"
#include "gpu/quality.h"
#include "output/kms/choose.h"
#include "unit.h"

#define CONNECTED DRM_MODE_CONNECTED
#define UNKNOWN DRM_MODE_UNKNOWNCONNECTION
#define UNPLUGGED DRM_MODE_DISCONNECTED

#define PORT(driver_name, port_name, type, status) \
	((struct port){.driver = {driver_name}, \
		.name = {port_name}, \
		.connector = &(drmModeConnector){.connector_type = DRM_MODE_CONNECTOR_##type, \
			.connection = (status), \
			.count_modes = 1}})

/* Card numbers swap between boots, so the winner must win from either place. */
static void assert_beats(struct port winner, struct port loser) {
	struct port ports[] = {winner, loser, winner};
	assert_ptr_equal(choose_port(&ports[0], 2, NULL), &ports[0]);
	assert_ptr_equal(choose_port(&ports[1], 2, NULL), &ports[2]);
}

TEST(simpledrm_is_the_last_resort) {
	struct port firmware = PORT("simpledrm", "Unknown-1", Unknown, CONNECTED);
	assert_beats(PORT("vc4", "HDMI-A-1", HDMIA, CONNECTED), firmware);
	assert_beats(PORT("vc4", "Composite-1", Composite, UNKNOWN), firmware);
	assert_beats(firmware, PORT("vc4", "HDMI-A-1", HDMIA, UNPLUGGED));
}

TEST(unknown_status_serves_if_nothing_is_better) {
	struct port unknown = PORT("vc4", "Composite-1", Composite, UNKNOWN);
	assert_beats(PORT("vc4", "HDMI-A-2", HDMIA, CONNECTED), unknown);
	assert_beats(unknown, PORT("vc4", "HDMI-A-1", HDMIA, UNPLUGGED));
}

TEST(a_projector_beats_a_laptops_panel) {
	assert_beats(PORT("i915", "VGA-1", VGA, CONNECTED), PORT("i915", "LVDS-1", LVDS, CONNECTED));
}

TEST(a_card_with_a_gpu_beats_a_servers_console_chip) {
	struct port gpu = PORT("nouveau", "VGA-2", VGA, CONNECTED);
	gpu.renders = true;
	assert_beats(gpu, PORT("ast", "VGA-1", VGA, CONNECTED));
}

TEST(equals_are_told_apart_by_name) {
	assert_beats(PORT("amdgpu", "DP-2", DisplayPort, CONNECTED),
		PORT("amdgpu", "DP-10", DisplayPort, CONNECTED));
	assert_beats(PORT("amdgpu", "DP-2", DisplayPort, CONNECTED),
		PORT("i915", "DP-1", DisplayPort, CONNECTED));
}

TEST(a_named_connector_is_that_one_or_none) {
	struct port ports[] = {
		PORT("vc4", "HDMI-A-1", HDMIA, CONNECTED),
		PORT("vc4", "HDMI-A-2", HDMIA, CONNECTED),
		PORT("vc4", "DSI-1", DSI, UNPLUGGED),
	};
	assert_ptr_equal(choose_port(ports, 3, "hdmi-a-2"), &ports[1]);
	assert_null(choose_port(ports, 3, "DSI-1"));
	assert_null(choose_port(ports, 3, "HDMI"));
}

TEST(with_nothing_plugged_in_the_likeliest_connector_is_watched) {
	struct port ports[] = {
		PORT("i915", "eDP-1", eDP, UNPLUGGED),
		PORT("i915", "HDMI-A-1", HDMIA, UNPLUGGED),
	};
	assert_ptr_equal(choose_any_port(ports, 2, NULL), &ports[1]);
	assert_ptr_equal(choose_any_port(ports, 2, "edp-1"), &ports[0]);
	assert_null(choose_any_port(ports, 2, "DP-1"));
}

TEST(a_connector_with_no_modes_is_no_use) {
	struct port port = PORT("vc4", "HDMI-A-1", HDMIA, CONNECTED);
	port.connector->count_modes = 0;
	assert_null(choose_port(&port, 1, NULL));
	assert_null(choose_port(&port, 0, NULL));
}

static drmModeModeInfo mode(uint16_t width, uint16_t height, double refresh) {
	drmModeModeInfo made = {.hdisplay = width, .vdisplay = height};
	made.htotal = width + 280;
	made.vtotal = height + 45;
	made.clock = (uint32_t)lround(refresh * made.htotal * made.vtotal / 1000);
	return made;
}

static drmModeModeInfo typed(drmModeModeInfo made, uint32_t type) {
	made.type = type;
	return made;
}

static drmModeModeInfo preferred(drmModeModeInfo made) {
	return typed(made, DRM_MODE_TYPE_PREFERRED);
}

static drmModeModeInfo interlaced(drmModeModeInfo made) {
	made.flags = DRM_MODE_FLAG_INTERLACE;
	made.clock /= 2;
	return made;
}

/* The index of the mode chosen, or -1. */
static ptrdiff_t choose(drmModeModeInfo *modes, int count, int width, int height, double refresh) {
	const drmModeModeInfo *chosen = choose_mode(
		&(drmModeConnector){.modes = modes, .count_modes = count},
		&(struct display_config){.width = width, .height = height, .refresh = refresh}, INFINITY);
	return chosen ? chosen - modes : -1;
}

TEST(the_native_mode_wins_even_at_an_odd_rate) {
	drmModeModeInfo modes[] = {
		mode(3840, 2160, 60), mode(1024, 600, 60), preferred(mode(1024, 600, 59.49))};
	assert_int_equal(choose(modes, 3, 0, 0, 0), 2);
}

TEST(a_4k_display_that_manages_only_30_hz_gets_1080p60) {
	drmModeModeInfo modes[] = {preferred(mode(3840, 2160, 30)), mode(1920, 1200, 60),
		mode(1920, 1080, 120), mode(1920, 1080, 50), mode(1920, 1080, 60), mode(1280, 720, 60)};
	assert_int_equal(choose(modes, 6, 0, 0, 0), 4);
	assert_int_equal(choose(modes, 6, 3840, 2160, 0), 0);
}

TEST(progressive_beats_interlaced) {
	drmModeModeInfo modes[] = {preferred(interlaced(mode(1920, 1080, 60))), mode(1280, 720, 50)};
	assert_int_equal(choose(modes, 2, 0, 0, 0), 1);
	assert_int_equal(choose(modes, 1, 0, 0, 0), 0);
	assert_int_equal(choose(modes, 2, 1920, 1080, 60), 0);
}

TEST(a_rate_is_matched_with_tolerance) {
	drmModeModeInfo modes[] = {preferred(mode(1920, 1080, 59.94)), mode(1920, 1080, 60),
		mode(1920, 1080, 50), mode(1024, 600, 59.49)};
	assert_int_equal(choose(modes, 4, 1920, 1080, 60), 1);
	assert_int_equal(choose(modes, 4, 1920, 1080, 59.94), 0);
	assert_int_equal(choose(modes, 4, 1920, 1080, 50), 2);
	assert_int_equal(choose(modes, 4, 1024, 600, 60), 3);
	assert_int_equal(choose(modes, 4, 1920, 1080, 75), -1);
	assert_int_equal(choose(modes, 4, 800, 600, 0), -1);
}

TEST(a_mode_from_the_kernel_command_line_beats_the_native_one) {
	drmModeModeInfo modes[] = {
		preferred(mode(3840, 2160, 60)), typed(mode(1920, 1080, 60), DRM_MODE_TYPE_USERDEF)};
	assert_int_equal(choose(modes, 2, 0, 0, 0), 1);
}

/* What the display is given, as text. */
static const char *chosen_for(
	drmModeModeInfo *modes, int count, struct display_config config, double power, int screens) {
	static char text[32];
	const drmModeModeInfo *chosen =
		choose_mode(&(drmModeConnector){.modes = modes, .count_modes = count}, &config,
			choose_pixel_budget(power, screens));
	assert_non_null(chosen);
	snprintf(
		text, sizeof(text), "%dx%d@%.0f", chosen->hdisplay, chosen->vdisplay, mode_refresh(chosen));
	return text;
}

static const char *on_4k_display(struct display_config config, double power, int screens) {
	drmModeModeInfo modes[] = {preferred(mode(3840, 2160, 75)), mode(4096, 2160, 60),
		mode(3840, 2160, 60), mode(2560, 1440, 60), mode(2048, 1152, 60), mode(1920, 1200, 60),
		mode(1920, 1080, 120), interlaced(mode(1920, 1080, 60)), mode(1920, 1080, 60),
		mode(1920, 1080, 30), mode(1280, 1024, 60), mode(1280, 720, 60), mode(640, 480, 60)};
	return chosen_for(modes, (int)COUNT_OF(modes), config, power, screens);
}

static const struct display_config any_mode;

TEST(a_gpu_gets_the_mode_that_it_can_fill_on_all_its_screens) {
	assert_string_equal(on_4k_display(any_mode, POWER_PI4, 1), "1920x1080@60");
	assert_string_equal(on_4k_display(any_mode, POWER_PI4, 2), "1280x720@60");
	assert_string_equal(on_4k_display(any_mode, POWER_PI5, 1), "1920x1080@60");
	assert_string_equal(on_4k_display(any_mode, POWER_PI5, 2), "1920x1080@60");
	assert_string_equal(on_4k_display(any_mode, POWER_NUC, 1), "3840x2160@60");
	assert_string_equal(on_4k_display(any_mode, POWER_NUC, 4), "1920x1080@60");
	assert_string_equal(on_4k_display(any_mode, POWER_DESKTOP, 6), "3840x2160@60");
}

TEST(a_mode_that_is_asked_for_is_used_whatever_the_gpu) {
	struct display_config config = {.width = 3840, .height = 2160};
	assert_string_equal(on_4k_display(config, POWER_PI4, 2), "3840x2160@60");
	config.refresh = 75;
	assert_string_equal(on_4k_display(config, POWER_PI4, 2), "3840x2160@75");
	drmModeModeInfo modes[] = {
		typed(mode(3840, 2160, 60), DRM_MODE_TYPE_USERDEF), mode(1920, 1080, 60)};
	assert_string_equal(chosen_for(modes, 2, any_mode, POWER_PI4, 1), "3840x2160@60");
}

TEST(the_displays_shape_is_kept_unless_that_would_take_over_two_refreshes) {
	drmModeModeInfo modes[] = {
		preferred(mode(3440, 1440, 60)), mode(2560, 1080, 60), mode(1920, 1080, 60)};
	assert_string_equal(chosen_for(modes, 3, any_mode, POWER_PI4, 1), "2560x1080@60");
	assert_string_equal(chosen_for(modes, 3, any_mode, POWER_PI4, 2), "1920x1080@60");
	assert_string_equal(chosen_for(modes, 1, any_mode, POWER_PI4, 2), "3440x1440@60");
}

TEST(a_limit_on_pixels_overrides_everything_down_to_the_smallest_mode) {
	struct display_config config = {
		.width = 3840, .height = 2160, .refresh = 75, .pixels_max = 3840 * 2160};
	assert_string_equal(on_4k_display(config, POWER_DESKTOP, 1), "3840x2160@75");
	config.pixels_max--;
	assert_string_equal(on_4k_display(config, POWER_DESKTOP, 1), "1920x1080@60");
	config = (struct display_config){.pixels_max = 1920 * 1080 - 1};
	assert_string_equal(on_4k_display(config, POWER_PI4, 1), "1280x720@60");
	config.pixels_max = 1;
	assert_string_equal(on_4k_display(config, POWER_PI4, 1), "640x480@60");
}

TEST(refresh_follows_from_the_timings) {
	drmModeModeInfo timings = {.clock = 148352, .htotal = 2200, .vtotal = 1125};
	assert_near(mode_refresh(&timings), 59.94, 0.001);
	timings = interlaced(timings);
	assert_near(mode_refresh(&timings), 59.94, 0.001);
	assert_near(mode_refresh(&(drmModeModeInfo){0}), 60, 0.001);
}

TEST(a_crtc_is_found_with_or_without_a_current_one) {
	assert_int_equal(choose_crtc(0x6, 0x4), 2);
	assert_int_equal(choose_crtc(0x6, 0), 1);
	assert_int_equal(choose_crtc(0x6, 0x1), 1);
	assert_int_equal(choose_crtc(0, 0), -1);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(simpledrm_is_the_last_resort),
		cmocka_unit_test(unknown_status_serves_if_nothing_is_better),
		cmocka_unit_test(a_projector_beats_a_laptops_panel),
		cmocka_unit_test(a_card_with_a_gpu_beats_a_servers_console_chip),
		cmocka_unit_test(equals_are_told_apart_by_name),
		cmocka_unit_test(a_named_connector_is_that_one_or_none),
		cmocka_unit_test(with_nothing_plugged_in_the_likeliest_connector_is_watched),
		cmocka_unit_test(a_connector_with_no_modes_is_no_use),
		cmocka_unit_test(the_native_mode_wins_even_at_an_odd_rate),
		cmocka_unit_test(a_4k_display_that_manages_only_30_hz_gets_1080p60),
		cmocka_unit_test(progressive_beats_interlaced),
		cmocka_unit_test(a_rate_is_matched_with_tolerance),
		cmocka_unit_test(a_mode_from_the_kernel_command_line_beats_the_native_one),
		cmocka_unit_test(a_gpu_gets_the_mode_that_it_can_fill_on_all_its_screens),
		cmocka_unit_test(a_mode_that_is_asked_for_is_used_whatever_the_gpu),
		cmocka_unit_test(the_displays_shape_is_kept_unless_that_would_take_over_two_refreshes),
		cmocka_unit_test(a_limit_on_pixels_overrides_everything_down_to_the_smallest_mode),
		cmocka_unit_test(refresh_follows_from_the_timings),
		cmocka_unit_test(a_crtc_is_found_with_or_without_a_current_one),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
