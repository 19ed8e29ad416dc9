/* SDL's keys and buttons as evdev's. Both name a key by its place, whatever is printed on it. */
#pragma once

/* Each gives KEY_RESERVED for one that is not passed on. */
int evdev_key_of(int scancode);
int evdev_button_of(int button);
