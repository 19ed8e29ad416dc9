/* Moved. */
#pragma once

#include "control/bindings/router.h"
#define router_tire router_expire_learning
#define router_divert router_set_gesture_mode
#define router_light router_update_leds
#define router_darken router_turn_off_leds
#define router_adopt router_set_learned
#define router_change router_change_learned
#define router_bars router_is_barred
#define router_take_earliest router_take_event_time
#define router_listen router_set_listener
#include "control/control.h"
