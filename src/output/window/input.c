#include "output/window/input.h"

#include <linux/input-event-codes.h>

#include "base/clock.h"
#include "base/maths.h"
#include "output/window/keys.h"

#define AXIS_MAX 65535

static void describe(struct window_input *input) {
	int keys[SDL_NUM_SCANCODES], buttons[SDL_BUTTON_X2];
	for (int i = 0; i < SDL_NUM_SCANCODES; i++) {
		keys[i] = evdev_key_of(i);
	}
	for (int i = 0; i < SDL_BUTTON_X2; i++) {
		buttons[i] = evdev_button_of(SDL_BUTTON_LEFT + i);
	}
	static const int relative[] = {REL_X, REL_Y, REL_WHEEL, REL_HWHEEL},
					 absolute[] = {ABS_X, ABS_Y};
	input->keyboard = (struct device){.kind = DEVICE_EVDEV,
		.name = "Window keyboard",
		.port = "",
		.address = "window",
		.capabilities = {.keys = capabilities_write(keys, COUNT_OF(keys), input->keys)}};
	/*
	 * With both kinds of axis, it has a mouse's buttons and wheel, and points like a touch screen.
	 */
	input->mouse = input->keyboard;
	input->mouse.name = "Window mouse";
	input->mouse.in_window = true;
	input->mouse.capabilities = (struct capabilities){
		.keys = capabilities_write(buttons, COUNT_OF(buttons), input->buttons),
		.relative = capabilities_write(relative, COUNT_OF(relative), input->relative),
		.absolute = capabilities_write(absolute, COUNT_OF(absolute), input->absolute),
	};
}

void window_input_listen(struct window_input *input, const struct window_listener *listener) {
	const struct event_sink *sink = &input->listener.sink;
	if (sink->detach) {
		sink->detach(sink->data, input->keyboard_slot);
		sink->detach(sink->data, input->mouse_slot);
	}
	*input = (struct window_input){0};
	if (listener) {
		input->listener = *listener;
		describe(input);
		input->keyboard_slot = sink->attach(sink->data, &input->keyboard);
		input->mouse_slot = sink->attach(sink->data, &input->mouse);
	}
}

static void send(
	const struct window_input *input, int slot, enum event_kind kind, int code, int value) {
	bool empty = kind == EVENT_KEY ? code == KEY_RESERVED : kind == EVENT_RELATIVE && value == 0;
	struct event event = {kind, slot, clock_now(), .code = code, .value = value,
		.max = kind == EVENT_ABSOLUTE ? AXIS_MAX : 0};
	if (slot != NO_SLOT && !empty) {
		input->listener.sink.handle(input->listener.sink.data, &event);
	}
}

static void handle_key(const struct window_input *input, const SDL_KeyboardEvent *key) {
	bool pressed = key->state == SDL_PRESSED;
	int code = evdev_key_of((int)key->keysym.scancode);
	/* A shortcut that the desktop lets through, such as Alt+Tab, is not meant for the show. */
	bool shortcut =
		(key->keysym.mod & (KMOD_LALT | KMOD_GUI)) && key->keysym.scancode < SDL_SCANCODE_LCTRL;
	if (pressed && code == KEY_C && (key->keysym.mod & KMOD_CTRL)) {
		input->listener.interrupt(input->listener.data, input->keyboard_slot);
	} else if (!key->repeat && !(pressed && shortcut)) {
		send(input, input->keyboard_slot, EVENT_KEY, code, pressed);
	}
}

static void point(const struct window_input *input, int x, int y, SDL_Rect picture) {
	send(input, input->mouse_slot, EVENT_ABSOLUTE, ABS_X,
		(int)clamp(AXIS_MAX * (x + 0.5 - picture.x) / picture.w, 0, AXIS_MAX));
	send(input, input->mouse_slot, EVENT_ABSOLUTE, ABS_Y,
		(int)clamp(AXIS_MAX * (y + 0.5 - picture.y) / picture.h, 0, AXIS_MAX));
}

void window_input_handle(struct window_input *input, const SDL_Event *event, SDL_Rect picture) {
	if (!input->listener.sink.handle) {
		return;
	}
	int mouse = input->mouse_slot;
	switch (event->type) {
	case SDL_KEYDOWN:
	case SDL_KEYUP:
		handle_key(input, &event->key);
		break;
	case SDL_MOUSEMOTION:
		send(input, mouse, EVENT_RELATIVE, REL_X, event->motion.xrel);
		send(input, mouse, EVENT_RELATIVE, REL_Y, event->motion.yrel);
		point(input, event->motion.x, event->motion.y, picture);
		break;
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		/* Send the position too, because a new preset starts with its pointer elsewhere. */
		point(input, event->button.x, event->button.y, picture);
		send(input, mouse, EVENT_KEY, evdev_button_of(event->button.button),
			event->button.state == SDL_PRESSED);
		break;
	case SDL_MOUSEWHEEL:
		send(input, mouse, EVENT_RELATIVE, REL_WHEEL, event->wheel.y);
		send(input, mouse, EVENT_RELATIVE, REL_HWHEEL, event->wheel.x);
		break;
	default:
		break;
	}
}
