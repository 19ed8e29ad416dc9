#include "control/legacy.h"

#include <string.h>

#include "control/control_private.h"

void control_listen(struct control *control, struct control_listener listener) {
	control->old_listener.act = listener.act;
	control->old_listener.data = listener.data;
}
bool control_get(const struct control *control, const struct target_ref *target, double *value) {
	*value = control_target_state(control, target).goal;
	return control_target_state(control, target).has_value;
}
bool control_read(const struct control *control, const struct target_ref *target, double *value) {
	*value = control_target_state(control, target).value;
	return control_target_state(control, target).has_value;
}
bool control_move(struct control *control, const struct target_ref *target, double value) {
	return control_apply(control, (struct command){COMMAND_MOVE, *target, .value = value});
}
bool control_set(struct control *control, const struct target_ref *target, double value) {
	return control_apply(control, (struct command){COMMAND_SET, *target, .value = value});
}
bool control_press(
	struct control *control, const struct target_ref *target, double value, bool down) {
	return control_apply(
		control, (struct command){down ? COMMAND_PRESS : COMMAND_RELEASE, *target, .value = value});
}
bool control_fire(struct control *control, const struct target_ref *action) {
	return control_apply(control, (struct command){COMMAND_FIRE, .target = *action});
}
bool control_fire_for_visitor(struct control *control, const struct target_ref *action) {
	return control_apply(
		control, (struct command){COMMAND_FIRE, *action, .origin = ORIGIN_VISITOR});
}
bool control_switch(struct control *control, const struct target_ref *action, bool on) {
	return action->index != ACTION_OVERLAY &&
		control_apply(control, (struct command){COMMAND_SWITCH, *action, .value = on});
}
enum led control_led(const struct control *control, const struct target_ref *action) {
	return control_target_state(control, action).led;
}
uint64_t control_epoch(const struct control *control) {
	return control_state(control).generation;
}
void control_touch(struct control *control) {
	control_apply(control, (struct command){.kind = COMMAND_TOUCH});
}
void control_announce(struct control *control, const struct target_ref *target, int pickup) {
	control->notice = (struct notice){*target, pickup, 0};
}
const struct notice *control_notice(const struct control *control) {
	return &control->notice;
}
struct modulation *control_modulation(const struct control *control) {
	return control->modulation;
}
struct sequencer *control_sequencer(const struct control *control) {
	return control->sequencer;
}
void control_values(
	const struct control *control, const struct cue *cue, int64_t age, double values[PARAM_MAX]) {
	control_layer_values(control, cue, 0, age, values);
}
void control_shown(const struct control *control, double values[PARAM_MAX]) {
	control_shown_values(control, 0, values);
}
struct look control_look(const struct control *control) {
	struct preset_capture capture = control_capture(control);
	struct look look = {.preset = capture.preset};
	memcpy(look.values, capture.values[0], sizeof(look.values));
	memcpy(look.macros, capture.macros, sizeof(look.macros));
	return look;
}
