#include "output/window/hands.h"

#include <linux/input-event-codes.h>

#include "base/clock.h"
#include "base/maths.h"
#include "output/window/keys.h"

#define AXIS_MAX 65535

static void describe(struct hands *hands) {
	int keys[SDL_NUM_SCANCODES], buttons[SDL_BUTTON_X2];
	for (int i = 0; i < SDL_NUM_SCANCODES; i++) {
		keys[i] = evdev_key_of(i);
	}
	for (int i = 0; i < SDL_BUTTON_X2; i++) {
		buttons[i] = evdev_button_of(SDL_BUTTON_LEFT + i);
	}
	static const int relative[] = {REL_X, REL_Y, REL_WHEEL, REL_HWHEEL},
					 absolute[] = {ABS_X, ABS_Y};
	hands->keyboard = (struct device){.kind = DEVICE_EVDEV,
		.name = "Window keyboard",
		.port = "",
		.address = "window",
		.capabilities = {.keys = capabilities_write(keys, COUNT_OF(keys), hands->keys)}};
	/* With both kinds of axis it has a mouse's buttons and wheel, and points as a touch screen
	 * does. */
	hands->mouse = hands->keyboard;
	hands->mouse.name = "Window mouse";
	hands->mouse.in_window = true;
	hands->mouse.capabilities = (struct capabilities){
		.keys = capabilities_write(buttons, COUNT_OF(buttons), hands->buttons),
		.relative = capabilities_write(relative, COUNT_OF(relative), hands->relative),
		.absolute = capabilities_write(absolute, COUNT_OF(absolute), hands->absolute),
	};
}

void hands_listen(struct hands *hands, const struct window_listener *listener) {
	const struct event_sink *sink = &hands->listener.sink;
	if (sink->detach) {
		sink->detach(sink->data, hands->keyboard_slot);
		sink->detach(sink->data, hands->mouse_slot);
	}
	*hands = (struct hands){0};
	if (listener) {
		hands->listener = *listener;
		describe(hands);
		hands->keyboard_slot = sink->attach(sink->data, &hands->keyboard);
		hands->mouse_slot = sink->attach(sink->data, &hands->mouse);
	}
}

static void send(const struct hands *hands, int slot, enum event_kind kind, int code, int value) {
	bool empty = kind == EVENT_KEY ? code == KEY_RESERVED : kind == EVENT_RELATIVE && value == 0;
	struct event event = {kind, slot, clock_now(), .code = code, .value = value,
		.max = kind == EVENT_ABSOLUTE ? AXIS_MAX : 0};
	if (slot != NO_SLOT && !empty) {
		hands->listener.sink.handle(hands->listener.sink.data, &event);
	}
}

static void take_key(const struct hands *hands, const SDL_KeyboardEvent *key) {
	bool pressed = key->state == SDL_PRESSED;
	int code = evdev_key_of((int)key->keysym.scancode);
	/* A shortcut that the desktop lets through, such as Alt+Tab, is not meant for the show. */
	bool shortcut =
		(key->keysym.mod & (KMOD_LALT | KMOD_GUI)) && key->keysym.scancode < SDL_SCANCODE_LCTRL;
	if (pressed && code == KEY_C && (key->keysym.mod & KMOD_CTRL)) {
		hands->listener.interrupt(hands->listener.data, hands->keyboard_slot);
	} else if (!key->repeat && !(pressed && shortcut)) {
		send(hands, hands->keyboard_slot, EVENT_KEY, code, pressed);
	}
}

static void point(const struct hands *hands, int x, int y, SDL_Rect picture) {
	send(hands, hands->mouse_slot, EVENT_ABSOLUTE, ABS_X,
		(int)clamp(AXIS_MAX * (x + 0.5 - picture.x) / picture.w, 0, AXIS_MAX));
	send(hands, hands->mouse_slot, EVENT_ABSOLUTE, ABS_Y,
		(int)clamp(AXIS_MAX * (y + 0.5 - picture.y) / picture.h, 0, AXIS_MAX));
}

void hands_take(struct hands *hands, const SDL_Event *event, SDL_Rect picture) {
	if (!hands->listener.sink.handle) {
		return;
	}
	int mouse = hands->mouse_slot;
	switch (event->type) {
	case SDL_KEYDOWN:
	case SDL_KEYUP:
		take_key(hands, &event->key);
		break;
	case SDL_MOUSEMOTION:
		send(hands, mouse, EVENT_RELATIVE, REL_X, event->motion.xrel);
		send(hands, mouse, EVENT_RELATIVE, REL_Y, event->motion.yrel);
		point(hands, event->motion.x, event->motion.y, picture);
		break;
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		/* A new preset has a pointer of its own, wherever the mouse was left. */
		point(hands, event->button.x, event->button.y, picture);
		send(hands, mouse, EVENT_KEY, evdev_button_of(event->button.button),
			event->button.state == SDL_PRESSED);
		break;
	case SDL_MOUSEWHEEL:
		send(hands, mouse, EVENT_RELATIVE, REL_WHEEL, event->wheel.y);
		send(hands, mouse, EVENT_RELATIVE, REL_HWHEEL, event->wheel.x);
		break;
	default:
		break;
	}
}
