/* What each OSC message does to the desk. */
#include <string.h>

#include "base/maths.h"
#include "base/utf8.h"
#include "live/hud.h"
#include "live/remote.h"

#define UNKNOWN \
	"there is no such address; `throng list params` has the names, with dots for slashes"

bool remote_find(struct live *live, const char *name, struct target_ref *target) {
	const struct system *playing = player_preset(live->player)->system;
	int index = system_find_param(playing, name);
	if (index >= 0) {
		*target = target_of_param(playing, index);
	}
	return index >= 0 || target_find(name, target);
}

/* 1 or 0, or -1 if it says neither. */
static int switch_of(const struct osc_argument *argument) {
	if (argument->type != OSC_TEXT) {
		return argument->number > 0;
	}
	static const char *const words[] = {"off", "on", "false", "true"};
	for (size_t i = 0; i < COUNT_OF(words); i++) {
		if (strcasecmp(argument->text, words[i]) == 0) {
			return (int)(i % 2);
		}
	}
	return -1;
}

/*
 * Whether the arguments from `first` on mean on (1) or off (0), or -1 if none says. A panel may put
 * labels and numbers of its own around a button's value, so a 0 or a 1 goes before other numbers.
 */
static int button_of(const struct osc_message *message, int first) {
	int fallback = -1;
	for (int i = first; i < message->count; i++) {
		const struct osc_argument *argument = &message->arguments[i];
		int state = switch_of(argument);
		if (state >= 0 && (argument->number == 0 || argument->number == 1)) {
			return state;
		}
		fallback = fallback < 0 ? state : fallback;
	}
	return fallback;
}

/* NAN if the argument does not suit the parameter. */
static double value_of(const struct param *param, const struct osc_argument *argument, bool fader) {
	for (int i = 0; param->kind == PARAM_CHOICE && argument->text && param->choices[i]; i++) {
		if (strcasecmp(param->choices[i], argument->text) == 0) {
			return i;
		}
	}
	if (osc_is_number(argument)) {
		return fader
			? param_between(param, param->min, param_max(param), clamp(argument->number, 0, 1))
			: argument->number;
	}
	if (param->kind == PARAM_SWITCH && switch_of(argument) >= 0) {
		return switch_of(argument);
	}
	return NAN;
}

/* NAN unless exactly one argument suits the parameter. The others are labels. */
static double only_value(const struct param *param, const struct osc_message *message, bool fader) {
	double found = NAN;
	for (int i = 0; i < message->count; i++) {
		double value = value_of(param, &message->arguments[i], fader);
		if (!isnan(value) && !isnan(found)) {
			return NAN;
		}
		found = isnan(value) ? found : value;
	}
	return found;
}

static const char *move(struct control *control, const struct target_ref *target,
	const struct osc_message *message, bool fader) {
	if (!target_moves(target)) {
		return "it is fixed once a preset starts; set it in the playlist";
	}
	const struct param *param = target->param;
	double value = only_value(param, message, fader);
	if (isnan(value)) {
		return param->kind == PARAM_CHOICE ? "it takes the name or the number of one of its choices"
										   : "it takes one number";
	}
	return control_move(control, target, param_clamp(param, value))
		? NULL
		: "nothing that is playing has it";
}

static const char *point(
	struct control *control, const struct osc_message *message, struct target_ref *target) {
	static const int order[] = {COMMON_pointer_x, COMMON_pointer_y, COMMON_pointer_force};
	double values[COUNT_OF(order)];
	int count = 0;
	for (int i = 0; i < message->count && count < (int)COUNT_OF(order); i++) {
		if (osc_is_number(&message->arguments[i])) {
			values[count++] = message->arguments[i].number;
		}
	}
	if (count < 2) {
		return "it takes x and y from 0 to 1, and perhaps a force";
	}
	for (int i = count - 1; i >= 0; i--) {
		*target = target_of_param(NULL, order[i]);
		control_move(control, target, values[i]);
	}
	return NULL;
}

/* Fills in an action whose entry or preset is given by the first argument. */
static const char *complete(struct target_ref *action, const struct osc_message *message) {
	const struct osc_argument *argument = &message->arguments[0];
	if (action->index != ACTION_PRESET) {
		action->number = (int)lround(clamp(argument->number, 0, LIMIT_ENTRIES + 1));
		return message->count > 0 && osc_is_number(argument) ? NULL : "it takes an entry's number";
	}
	if (message->count == 0 || !argument->text || strlen(argument->text) > LIMIT_NAME) {
		return "it takes a preset's name";
	}
	snprintf(action->name, sizeof(action->name), "%s", argument->text);
	utf8_make_lower(action->name);
	return NULL;
}

/* 1 or 0 for an action that turns something on and off, else -1. */
static int state_of(struct live *live, const struct target_ref *action) {
	switch (action->index) {
	case ACTION_HOLD:
	case ACTION_FREEZE:
	case ACTION_BLACKOUT:
		return control_led(player_control(live->player), action) == LED_ON;
	case ACTION_OVERLAY:
		return hud_is_shown(live);
	default:
		return -1;
	}
}

/* Listed one by one, so that no new action reaches the network by default. */
static bool is_offered(const struct target_ref *action) {
	static const enum action offered[] = {ACTION_NEXT, ACTION_PREVIOUS, ACTION_HOLD, ACTION_FREEZE,
		ACTION_BLACKOUT, ACTION_RESEED, ACTION_BURST, ACTION_TAP, ACTION_RESET, ACTION_OVERLAY,
		ACTION_CUE_NEXT, ACTION_CUE_PREVIOUS, ACTION_ENTRY, ACTION_CUE, ACTION_PRESET,
		ACTION_TRIGGER};
	for (size_t i = 0; i < COUNT_OF(offered); i++) {
		if (action->index == (int)offered[i]) {
			return true;
		}
	}
	return false;
}

static const char *fire(
	struct live *live, struct target_ref *action, const struct osc_message *message) {
	if (!is_offered(action)) {
		return "OSC may not save or quit; use `throng ctl`";
	}
	bool numbered = action->index == ACTION_ENTRY || action->index == ACTION_CUE;
	bool incomplete =
		(numbered && action->number == 0) || (action->index == ACTION_PRESET && !action->name[0]);
	const char *refusal = incomplete ? complete(action, message) : NULL;
	if (refusal) {
		return refusal;
	}
	int state = state_of(live, action);
	int wanted = button_of(message, incomplete ? 1 : 0);
	if (state >= 0 && message->count > 0 && wanted < 0) {
		return "it takes nothing, or 1 or 0, or \"on\" or \"off\"";
	}
	struct control *control = player_control(live->player);
	/* Even if it is already there, since a visitor's then becomes the operator's. */
	if (wanted >= 0 && control_switch(control, action, wanted)) {
		return NULL;
	}
	/* A pad's release, or a switch that is already there. */
	if (wanted == (state > 0)) {
		*action = target_of_action(ACTION_NONE);
		return NULL;
	}
	if (control_led(control, action) == LED_NONE) {
		return "the playlist has no such entry";
	}
	return control_fire(control, action) ? NULL : "the playlist has nothing of that name";
}

const char *remote_obey(struct live *live, const char *name, const struct osc_message *message,
	struct target_ref *target) {
	struct control *control = player_control(live->player);
	bool fader = strncmp(name, REMOTE_FADER, strlen(REMOTE_FADER)) == 0;
	name += fader ? strlen(REMOTE_FADER) : 0;
	const char *refusal = UNKNOWN;
	if (strcmp(name, "pointer") == 0) {
		refusal = point(control, message, target);
	} else if (strcmp(name, "goto") == 0 || strcmp(name, "preset") == 0) {
		*target = target_of_action(ACTION_PRESET);
		refusal = fire(live, target, message);
	} else if (remote_find(live, name, target)) {
		refusal =
			target->param ? move(control, target, message, fader) : fire(live, target, message);
	}
	/* A value relaxes like any knob. An action is the operator's, and starts no visit. */
	if (!refusal && target->param) {
		control_touch(control);
	}
	if (!refusal && (target->param || target->index != ACTION_NONE)) {
		control_announce(control, target, 0);
	}
	return refusal;
}
