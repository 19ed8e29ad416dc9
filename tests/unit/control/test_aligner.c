/* How keyboards, knobs and mice move the screens' corners, through the router and the aligner. */
#include "router_fixture.h"

#include "control/ui/aligner.h"

#define SCREENS \
	"display = { mode = \"1000x500\"; screens = ( { connector = a; }, { connector = b; } ); };"

static struct aligner aligner;
static struct layout layout;
static enum align_command last;

static void apply(enum align_command command) {
	last = command == ALIGN_NOTHING ? last : command;
	aligner_apply(&aligner, &layout, command);
}

static void on_gesture(void *data, const struct gesture *gesture) {
	(void)data;
	apply(aligner_handle_gesture(&aligner, &layout, gesture));
}

static void begin(const char *text) {
	set_up(text);
	layout = layout_compute(&fixture_show->display, (struct screen_size[SCREENS_MAX]){0});
	aligner.keystones[0] = aligner.keystones[1] = projection_plain.keystone;
	aligner_start(&aligner, 0);
	last = ALIGN_NOTHING;
	router_set_listener(router, (struct router_listener){.gesture = on_gesture});
	router_set_gesture_mode(router, true);
}

static void pass(double seconds) {
	for (int64_t time = 0; time < seconds_to_ns(seconds); time += FRAME) {
		apply(aligner_advance(&aligner, FRAME));
	}
}

/* `x` and `y` are in pixels. */
static void assert_corner(int screen, enum corner corner, double x, double y) {
	assert_near(aligner.keystones[screen].corners[corner][0] * 1000, x, 1e-6);
	assert_near(aligner.keystones[screen].corners[corner][1] * 500, y, 1e-6);
}

TEST(keys_move_the_chosen_corner_and_leave_the_show_alone) {
	begin(THREE_PRESETS SCREENS);
	struct fake *keyboard = plug(fake_evdev("keyboard", KEYBOARD));
	hit(keyboard, KEY_RIGHT);
	emit(keyboard, EVENT_KEY, KEY_LEFTCTRL, 1);
	hit(keyboard, KEY_DOWN);
	emit(keyboard, EVENT_KEY, KEY_LEFTCTRL, 0);
	assert_corner(0, CORNER_TOP_LEFT, 1, 10);
	hit(keyboard, KEY_N);
	hit(keyboard, KEY_3);
	emit(keyboard, EVENT_KEY, KEY_RIGHTSHIFT, 1);
	hit(keyboard, KEY_LEFT);
	hit(keyboard, KEY_TAB);
	hit(keyboard, KEY_UP);
	assert_corner(1, CORNER_BOTTOM_RIGHT, 999.75, 500);
	assert_corner(1, CORNER_BOTTOM_LEFT, 0, 499.75);
	hit(keyboard, KEY_R);
	assert_corner(1, CORNER_BOTTOM_LEFT, 0, 500);
	hit(keyboard, KEY_BACKSPACE);
	assert_true(keystone_equal(&aligner.keystones[1], &projection_plain.keystone));
	assert_corner(0, CORNER_TOP_LEFT, 1, 10);
	hit(keyboard, KEY_ESC);
	assert_true(last == ALIGN_LEAVE && fired[ACTION_QUIT] + fired[ACTION_NEXT] == 0);

	router_set_gesture_mode(router, false);
	hit(keyboard, KEY_RIGHT);
	assert_int_equal(fired[ACTION_NEXT], 1);
}

TEST(a_held_key_repeats_but_never_folds_the_picture) {
	begin(THREE_PRESETS SCREENS);
	struct fake *keyboard = plug(fake_evdev("keyboard", KEYBOARD));
	apply(ALIGN_COARSE);
	emit(keyboard, EVENT_KEY, KEY_RIGHT, 1);
	pass(0.3);
	assert_corner(0, CORNER_TOP_LEFT, 10, 0);
	pass(8);
	assert_true(aligner.blocked && keystone_is_usable(&aligner.keystones[0]));
	assert_near(aligner.keystones[0].corners[CORNER_TOP_LEFT][0], 0.985, 0.006);
	apply(ALIGN_RESET);
	unplug(keyboard);
	pass(1);
	assert_corner(0, CORNER_TOP_LEFT, 0, 0);
}

TEST(one_knob_with_a_button_does_it_all) {
	begin(THREE_PRESETS SCREENS);
	struct fake *knob = fake_evdev("some dial", "REL_RZ BTN_9");
	assert_int_not_equal(interest(knob), INTEREST_NONE);
	plug(knob);
	emit(knob, EVENT_RELATIVE, REL_RZ, 3);
	hit(knob, BTN_9);
	emit(knob, EVENT_KEY, BTN_9, 1);
	emit(knob, EVENT_RELATIVE, REL_RZ, 2);
	pass(3);
	emit(knob, EVENT_KEY, BTN_9, 0);
	emit(knob, EVENT_RELATIVE, REL_RZ, -1);
	assert_corner(0, CORNER_TOP_LEFT, 3, 19);
	for (int click = 1; click < 2 * CORNER_COUNT; click++) {
		hit(knob, BTN_9);
	}
	emit(knob, EVENT_RELATIVE, REL_RZ, 5);
	assert_corner(1, CORNER_TOP_LEFT, 5, 0);
	assert_int_not_equal(last, ALIGN_DONE);
	emit(knob, EVENT_KEY, BTN_9, 1);
	pass(2.1);
	emit(knob, EVENT_KEY, BTN_9, 0);
	assert_int_equal(last, ALIGN_DONE);
}

TEST(midi_pots_encoders_and_buttons_work_without_a_jump) {
	begin(SHOW("{ midi = { cc = 16; }; " ANGLE " },"
			   "{ midi = { cc = 17; }; encoding = twos_complement; " ANGLE " }") SCREENS);
	struct fake *mixer = plug(fake_midi("some desk"));
	cc(mixer, 16, 90);
	cc(mixer, 16, 94);
	cc(mixer, 17, 127);
	assert_corner(0, CORNER_TOP_LEFT, 3, 0);
	cc(mixer, 70, 127);
	cc(mixer, 70, 0);
	cc(mixer, 17, 2);
	assert_corner(0, CORNER_TOP_LEFT, 3, 2);
	hit(mixer, 36);
	assert_true(aligner.pattern.corner == CORNER_TOP_RIGHT && aligner.axis == 0);
	assert_exactly(settled("sensor_angle"), 30);
}

TEST(a_mouse_drags_and_a_barred_device_does_nothing) {
	begin(THREE_PRESETS SCREENS "visitors = { barred = [\"kiosk\"]; };");
	struct fake *mouse = plug(fake_evdev("mouse", "REL_X REL_Y REL_WHEEL BTN_LEFT"));
	emit(mouse, EVENT_RELATIVE, REL_X, 100);
	emit(mouse, EVENT_KEY, BTN_LEFT, 1);
	emit(mouse, EVENT_RELATIVE, REL_X, 8);
	emit(mouse, EVENT_RELATIVE, REL_Y, 4);
	emit(mouse, EVENT_KEY, BTN_LEFT, 0);
	emit(mouse, EVENT_RELATIVE, REL_WHEEL_HI_RES, 120);
	emit(mouse, EVENT_RELATIVE, REL_WHEEL, 1);
	hit(plug(fake_evdev("kiosk", KEYBOARD)), KEY_RIGHT);
	assert_corner(0, CORNER_TOP_LEFT, 3, 1);
	stop();
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(keys_move_the_chosen_corner_and_leave_the_show_alone),
		cmocka_unit_test(a_held_key_repeats_but_never_folds_the_picture),
		cmocka_unit_test(one_knob_with_a_button_does_it_all),
		cmocka_unit_test(midi_pots_encoders_and_buttons_work_without_a_jump),
		cmocka_unit_test(a_mouse_drags_and_a_barred_device_does_nothing),
	};
	return RUN_TESTS(tests);
}
