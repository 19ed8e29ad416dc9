#include <linux/input-event-codes.h>

#include "input/capabilities.h"
#include "unit.h"

/* As sysfs shows them to a 64-bit process. */
static const struct capabilities keyboard = {
	.keys = "402000000 3803078f800d001 feffffdfffefffff fffffffffffffffe", .relative = "0"};
static const struct capabilities powermate = {.keys = "1 0 0 0 0", .relative = "80"};
static const struct capabilities volume_knob = {.keys = "e000000000000 0"};
static const struct capabilities encoder = {.keys = "0", .absolute = "1"};

static bool wants(void *data, enum event_kind kind, int code) {
	const struct event *bound = data;
	return kind == bound->kind && code == bound->code;
}

static bool opens_for(struct capabilities device, enum event_kind kind, int code) {
	struct event bound = {.kind = kind, .code = code};
	return capabilities_are_wanted(device, (struct event_sink){.wants = wants, .data = &bound});
}

TEST(a_device_opens_only_for_a_control_that_it_has) {
	assert_true(opens_for(powermate, EVENT_RELATIVE, REL_DIAL));
	assert_true(opens_for(powermate, EVENT_KEY, BTN_0));
	assert_true(opens_for(keyboard, EVENT_KEY, KEY_RIGHT));
	assert_true(opens_for(volume_knob, EVENT_KEY, KEY_VOLUMEUP));
	assert_true(opens_for(encoder, EVENT_ABSOLUTE, ABS_X));

	assert_false(opens_for(powermate, EVENT_KEY, BTN_1));
	assert_false(opens_for(powermate, EVENT_RELATIVE, REL_WHEEL));
	assert_false(opens_for(keyboard, EVENT_KEY, BTN_0));
	assert_false(opens_for(encoder, EVENT_RELATIVE, REL_X));
	assert_false(opens_for((struct capabilities){.keys = ""}, EVENT_KEY, KEY_ESC));
}

TEST(having_keys_does_not_make_a_keyboard) {
	assert_true(capabilities_are_keyboard(keyboard));
	assert_false(capabilities_are_keyboard(volume_knob));
	assert_false(capabilities_are_keyboard(powermate));
	assert_false(capabilities_are_keyboard((struct capabilities){0}));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_device_opens_only_for_a_control_that_it_has),
		cmocka_unit_test(having_keys_does_not_make_a_keyboard),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
