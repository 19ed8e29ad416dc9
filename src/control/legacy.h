/* The calls that control/apply.h, control/state.h and control/values.h replace. */
#pragma once

#include "control/apply.h"
#include "control/state.h"
#include "control/values.h"

#define sound audio_analysis
#define SOUND_RATE_MIN ANALYSER_RATE_MIN
#define SOUND_RATE_MAX ANALYSER_RATE_MAX
#define heard audio_meters
#define modulation_heard modulation_audio_meters

struct control_listener {
	void (*act)(void *data, const struct target_ref *action);
	void *data;
};
struct look {
	const struct preset *preset;
	double values[PARAM_MAX];
	double macros[MACRO_COUNT];
};
void control_listen(struct control *control, struct control_listener listener);
bool control_get(const struct control *control, const struct target_ref *target, double *value);
bool control_read(const struct control *control, const struct target_ref *target, double *value);
bool control_move(struct control *control, const struct target_ref *target, double value);
bool control_set(struct control *control, const struct target_ref *target, double value);
bool control_press(
	struct control *control, const struct target_ref *target, double value, bool down);
bool control_fire(struct control *control, const struct target_ref *action);
bool control_fire_for_visitor(struct control *control, const struct target_ref *action);
bool control_switch(struct control *control, const struct target_ref *action, bool on);
enum led control_led(const struct control *control, const struct target_ref *action);
uint64_t control_epoch(const struct control *control);
void control_touch(struct control *control);
void control_announce(struct control *control, const struct target_ref *target, int pickup);
const struct notice *control_notice(const struct control *control);
struct modulation *control_modulation(const struct control *control);
struct sequencer *control_sequencer(const struct control *control);
void control_values(
	const struct control *control, const struct cue *cue, int64_t age, double values[PARAM_MAX]);
void control_shown(const struct control *control, double values[PARAM_MAX]);
struct look control_look(const struct control *control);
