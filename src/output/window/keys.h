/* Maps SDL's keys and buttons to evdev's. Both name a key by its position, not by its label. */
#pragma once

/* Each gives KEY_RESERVED for one that is not passed on. */
int evdev_key_of(int scancode);
int evdev_button_of(int button);
