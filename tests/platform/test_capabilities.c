#include <linux/input-event-codes.h>

#include "input/evdev/capabilities.h"
#include "unit.h"

/* As sysfs shows them to a 64-bit process. */
static const struct capabilities keyboard = {
	.keys = "402000000 3803078f800d001 feffffdfffefffff fffffffffffffffe", .relative = "0"};
static const struct capabilities powermate = {.keys = "1 0 0 0 0", .relative = "80"};
static const struct capabilities volume_knob = {.keys = "e000000000000 0"};
static const struct capabilities encoder = {.keys = "0", .absolute = "1"};

static const struct capabilities mouse = {.keys = "70000 0 0 0 0", .relative = "903"};
static const struct capabilities touch_screen = {
	.keys = "400 0 0 0 0 0", .absolute = "260800000000003", .properties = "2"};
static const struct capabilities touchpad = {
	.keys = "e520 10000 0 0 0 0", .absolute = "660800011000003", .properties = "5"};
static const struct capabilities gamepad = {
	.keys = "7cdb000000000000 0 0 0 0", .absolute = "3003f"};

TEST(a_device_has_the_controls_that_sysfs_lists) {
	assert_true(capabilities_have(powermate, EV_REL, REL_DIAL));
	assert_true(capabilities_have(powermate, EV_KEY, BTN_0));
	assert_true(capabilities_have(keyboard, EV_KEY, KEY_RIGHT));
	assert_true(capabilities_have(volume_knob, EV_KEY, KEY_VOLUMEUP));
	assert_true(capabilities_have(encoder, EV_ABS, ABS_X));

	assert_false(capabilities_have(powermate, EV_KEY, BTN_1));
	assert_false(capabilities_have(powermate, EV_REL, REL_WHEEL));
	assert_false(capabilities_have(keyboard, EV_KEY, BTN_0));
	assert_false(capabilities_have(encoder, EV_REL, REL_X));
	assert_false(capabilities_have((struct capabilities){.keys = ""}, EV_KEY, KEY_ESC));
}

TEST(having_keys_does_not_make_a_keyboard) {
	assert_true(capabilities_are_keyboard(keyboard));
	assert_false(capabilities_are_keyboard(volume_knob));
	assert_false(capabilities_are_keyboard(powermate));
	assert_false(capabilities_are_keyboard((struct capabilities){0}));
}

TEST(pointers_and_pads_are_told_apart) {
	const struct capabilities *all[] = {
		&keyboard, &powermate, &encoder, &mouse, &touch_screen, &touchpad, &gamepad};
	for (size_t i = 0; i < sizeof(all) / sizeof(all[0]); i++) {
		assert_int_equal(capabilities_are_mouse(*all[i]), all[i] == &mouse);
		assert_int_equal(capabilities_are_touch_screen(*all[i]), all[i] == &touch_screen);
		assert_int_equal(capabilities_are_gamepad(*all[i]), all[i] == &gamepad);
	}
}

TEST(what_types_or_points_is_left_to_a_desktop) {
	static const int page_keys[] = {KEY_PAGEUP, KEY_PAGEDOWN};
	char text[CAPABILITIES_TEXT_MAX];
	const struct capabilities clicker = {.keys = capabilities_write(page_keys, 2, text)};
	const struct capabilities *theirs[] = {&keyboard, &clicker, &mouse, &touch_screen, &touchpad};
	const struct capabilities *ours[] = {&powermate, &volume_knob, &encoder, &gamepad};
	for (size_t i = 0; i < sizeof(theirs) / sizeof(theirs[0]); i++) {
		assert_true(capabilities_serve_desktop(*theirs[i]));
	}
	for (size_t i = 0; i < sizeof(ours) / sizeof(ours[0]); i++) {
		assert_false(capabilities_serve_desktop(*ours[i]));
	}
}

TEST(a_set_is_written_as_sysfs_would) {
	static const int buttons[] = {BTN_LEFT, BTN_RIGHT, BTN_MIDDLE};
	char text[CAPABILITIES_TEXT_MAX];
	assert_string_equal(capabilities_write(buttons, 3, text), mouse.keys);
	assert_string_equal(capabilities_write(buttons, 0, text), "0");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_device_has_the_controls_that_sysfs_lists),
		cmocka_unit_test(having_keys_does_not_make_a_keyboard),
		cmocka_unit_test(pointers_and_pads_are_told_apart),
		cmocka_unit_test(what_types_or_points_is_left_to_a_desktop),
		cmocka_unit_test(a_set_is_written_as_sysfs_would),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
