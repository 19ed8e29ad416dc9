#include "control/control.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/maths.h"
#include "control/macros.h"
#include "control/panels.h"

#define BLACKOUT_SECONDS 0.15
/* The share of a beat for which the lamp of `tap` is lit. */
#define BEAT_FLASH 0.25

/* A value that belongs to no preset: a macro, or the master brightness or speed. */
struct fader {
	struct knob knob;
	const struct param *param;
	double written; /* in the playlist */
	double rest; /* where it relaxes to */
};

enum {
	FADER_BRIGHTNESS = MACRO_COUNT + MASTER_BRIGHTNESS,
	FADER_SPEED = MACRO_COUNT + MASTER_SPEED,
	FADER_COUNT,
};

struct control {
	struct sequencer *sequencer;
	struct modulation *modulation;
	struct control_listener listener;
	struct panels *panels; /* they follow the sequencer, so even a reader brings them up to date */
	struct fader faders[FADER_COUNT];
	struct masters masters;
	double unblacked; /* 0..1 */
	bool burst_due;
	uint64_t jumps;
	struct notice notice;

	int64_t idle_time; /* 0 if the knobs never relax */
	int64_t untouched;
	bool held_before_visit;
};

static struct panels *panels_of(const struct control *control) {
	panels_follow(control->panels, control->sequencer);
	return control->panels;
}

static void fire_for_modulator(void *data, const struct target_ref *action) {
	control_fire(data, action);
}

static double fader_value(const struct fader *fader) {
	return knob_value(&fader->knob, fader->param, fader->rest);
}

/* A macro need not `glide` here, since a deck glides to the values that follow from it. */
static void rewrite_fader(
	struct fader *fader, const struct param *param, double written, bool glide) {
	struct knob knob = {0};
	if (glide) {
		knob_put(&knob, param, fader_value(fader));
		knob_release(&knob, false);
	}
	*fader = (struct fader){knob, param, written, written};
}

bool control_rebind(struct control *control, const struct show *show) {
	for (int i = 0; i < FADER_COUNT; i++) {
		struct fader *fader = &control->faders[i];
		bool macro = i < MACRO_COUNT;
		double written = macro ? show->macros[i] : show->masters[i - MACRO_COUNT];
		if (!fader->param || written != fader->written) {
			rewrite_fader(fader, macro ? &macro_params[i] : &master_params[i - MACRO_COUNT],
				written, fader->param && !macro);
			control->jumps++;
		}
	}
	/* Now, while the last show is still there to compare with. */
	control->jumps += panels_follow(control->panels, control->sequencer);
	control->idle_time = show->idle;
	/* The sequencer draws its own lots from 0 up. */
	uint64_t seed = random_bits(sequencer_seed(control->sequencer), UINT64_MAX);
	modulation_set_seed(control->modulation, seed);
	return modulation_rebind(control->modulation, show);
}

struct control *control_create(const struct show *show, struct sequencer *sequencer) {
	struct control *control = calloc(1, sizeof(*control));
	if (!control) {
		return NULL;
	}
	control->sequencer = sequencer;
	control->unblacked = 1;
	control->notice.age = INT64_MAX;
	control->panels = calloc(1, sizeof(struct panels));
	control->modulation =
		modulation_create((struct modulation_listener){fire_for_modulator, control});
	if (!control->panels || !control->modulation || !control_rebind(control, show)) {
		control_destroy(control);
		return NULL;
	}
	control_advance(control, 0);
	return control;
}

void control_destroy(struct control *control) {
	if (control) {
		modulation_destroy(control->modulation);
		free(control->panels);
		free(control);
	}
}

void control_listen(struct control *control, struct control_listener listener) {
	control->listener = listener;
}

struct modulation *control_modulation(const struct control *control) {
	return control->modulation;
}

struct sequencer *control_sequencer(const struct control *control) {
	return control->sequencer;
}

const struct masters *control_masters(const struct control *control) {
	return &control->masters;
}

/* The index of the target's fader, or -1. */
static int fader_of(const struct target_ref *target) {
	int index = target->kind == TARGET_MASTER ? MACRO_COUNT + target->index : target->index;
	bool own = target->kind == TARGET_MACRO || target->kind == TARGET_MASTER;
	return own && index < FADER_COUNT ? index : -1;
}

static bool is_crossfader(const struct target_ref *target) {
	return target->kind == TARGET_MASTER && target->index == MASTER_CROSSFADE;
}

bool control_get(const struct control *control, const struct target_ref *target, double *value) {
	struct panel *found[2];
	if (!target_moves(target)) {
		return false;
	}
	if (fader_of(target) >= 0) {
		const struct fader *fader = &control->faders[fader_of(target)];
		*value = knob_goal(&fader->knob, fader_value(fader));
	} else if (is_crossfader(target)) {
		*value = sequencer_view(control->sequencer).fader;
	} else if (target->kind != TARGET_PARAM) {
		return modulation_get(control->modulation, target, value);
	} else if (panels_with(panels_of(control), target, found) > 0) {
		*value = knob_goal(&found[0]->knobs[target->index], found[0]->shown[target->index]);
	} else {
		return false;
	}
	return true;
}

enum handling {
	HANDLING_MOVE,
	HANDLING_SET,
	HANDLING_PRESS,
	HANDLING_RELEASE,
};

static void work_knob(struct knob *knob, const struct param *param, double shown,
	enum handling handling, double value) {
	if (handling == HANDLING_MOVE) {
		knob_move(knob, param, shown, value);
	} else if (handling == HANDLING_SET) {
		knob_put(knob, param, value);
	} else {
		knob_press(knob, param, shown, value, handling == HANDLING_PRESS);
	}
}

static bool work_param(struct control *control, const struct target_ref *target,
	enum handling handling, double value) {
	struct panel *found[2];
	int count = panels_with(panels_of(control), target, found);
	int index = target->index;
	for (int i = 0; i < count; i++) {
		if (index < COMMON_PARAM_COUNT) {
			found[i]->lasting[index] = !target->system;
		}
		work_knob(&found[i]->knobs[index], target->param, found[i]->shown[index], handling, value);
		if (handling == HANDLING_SET) {
			found[i]->shown[index] = param_clamp(target->param, value);
		}
	}
	return count > 0;
}

static bool work(struct control *control, const struct target_ref *target, enum handling handling,
	double value) {
	if (!target_moves(target) || isnan(value)) {
		return false;
	}
	/* Not rounded, so that small steps on a whole number add up. */
	value = clamp(value, target->param->min, param_max(target->param));
	if (target->kind == TARGET_PARAM) {
		return work_param(control, target, handling, value);
	}
	if (fader_of(target) >= 0) {
		struct fader *fader = &control->faders[fader_of(target)];
		work_knob(&fader->knob, fader->param, fader_value(fader), handling, value);
		fader->rest = handling == HANDLING_SET ? value : fader->rest;
	} else if (handling != HANDLING_RELEASE && is_crossfader(target)) {
		sequencer_set_fader(control->sequencer, value);
	} else if (handling != HANDLING_RELEASE) {
		return modulation_set(control->modulation, target, value);
	}
	return true;
}

bool control_move(struct control *control, const struct target_ref *target, double value) {
	return work(control, target, HANDLING_MOVE, value);
}

static void update_masters(struct control *control) {
	struct masters *masters = &control->masters;
	for (int i = 0; i < MACRO_COUNT; i++) {
		masters->macros[i] = fader_value(&control->faders[i]);
	}
	modulation_apply(control->modulation, TARGET_MACRO, NULL, masters->macros);
	double fader = sequencer_view(control->sequencer).fader;
	double values[MASTER_COUNT] = {
		[MASTER_BRIGHTNESS] = fader_value(&control->faders[FADER_BRIGHTNESS]),
		[MASTER_SPEED] = fader_value(&control->faders[FADER_SPEED]),
		[MASTER_CROSSFADE] = fader,
		[MASTER_TEMPO] = modulation_beat(control->modulation).bpm,
	};
	modulation_apply(control->modulation, TARGET_MASTER, NULL, values);
	sequencer_sway_fader(control->sequencer, values[MASTER_CROSSFADE] - fader);
	masters->light = values[MASTER_BRIGHTNESS] * pow(control->unblacked, 2);
	masters->speed = masters->frozen ? 0 : values[MASTER_SPEED];
	sequencer_set_waiting(control->sequencer, masters->frozen || masters->attended);
}

bool control_set(struct control *control, const struct target_ref *target, double value) {
	control->jumps++;
	bool done = work(control, target, HANDLING_SET, value);
	update_masters(control);
	return done;
}

bool control_press(
	struct control *control, const struct target_ref *target, double value, bool down) {
	return work(control, target, down ? HANDLING_PRESS : HANDLING_RELEASE, value);
}

/* Relaxing, done `slowly`, spares what was set. A reset spares nothing. */
static void let_go(struct control *control, bool slowly) {
	panels_release(panels_of(control), slowly);
	for (int i = 0; i < FADER_COUNT; i++) {
		struct fader *fader = &control->faders[i];
		knob_release(&fader->knob, slowly);
		fader->rest = slowly ? fader->rest : fader->written;
	}
	modulation_reset(control->modulation);
	control->masters.frozen = false;
	control->masters.blackout = false;
	control->jumps++;
}

static bool carry_out(struct control *control, const struct target_ref *action) {
	struct sequencer *sequencer = control->sequencer;
	switch ((enum action)action->index) {
	case ACTION_NEXT:
		sequencer_next(sequencer);
		break;
	case ACTION_PREVIOUS:
		sequencer_previous(sequencer);
		break;
	case ACTION_HOLD:
		sequencer_toggle_hold(sequencer);
		break;
	case ACTION_FREEZE:
		control->masters.frozen = !control->masters.frozen;
		break;
	case ACTION_BLACKOUT:
		control->masters.blackout = !control->masters.blackout;
		break;
	case ACTION_RESEED:
		control->masters.reseeds++;
		break;
	case ACTION_BURST:
		control->burst_due = true;
		break;
	case ACTION_RESET:
		let_go(control, false);
		break;
	case ACTION_CUE_NEXT:
	case ACTION_CUE_PREVIOUS:
		sequencer_cue_step(sequencer, action->index == ACTION_CUE_NEXT ? 1 : -1);
		break;
	case ACTION_ENTRY:
	case ACTION_CUE:
		return sequencer_choose(sequencer, action->number, action->index == ACTION_ENTRY);
	case ACTION_PRESET:
		return sequencer_goto(sequencer, action->name);
	case ACTION_TAP:
	case ACTION_TRIGGER:
		return modulation_fire(control->modulation, action);
	case ACTION_SAVE:
	case ACTION_OVERLAY:
	case ACTION_ALIGN:
	case ACTION_QUIT:
	case ACTION_NONE:
		break;
	}
	return true;
}

bool control_fire(struct control *control, const struct target_ref *action) {
	if (action->kind != TARGET_ACTION || !carry_out(control, action)) {
		return false;
	}
	if (control->listener.act) {
		control->listener.act(control->listener.data, action);
	}
	return true;
}

static enum lamp lamp_if(bool on) {
	return on ? LAMP_ON : LAMP_OFF;
}

enum lamp control_lamp(const struct control *control, const struct target_ref *action) {
	struct sequencer_view view = sequencer_view(control->sequencer);
	switch (action->kind == TARGET_ACTION ? action->index : ACTION_NONE) {
	case ACTION_NONE:
		return LAMP_NONE;
	case ACTION_HOLD:
		return lamp_if(view.held);
	case ACTION_FREEZE:
		return lamp_if(control->masters.frozen);
	case ACTION_BLACKOUT:
		return lamp_if(control->masters.blackout);
	case ACTION_TAP:
		return lamp_if(modulation_beat(control->modulation).phase < BEAT_FLASH);
	case ACTION_PRESET:
		return strcmp(view.current.entry->preset->name, action->name) == 0 ? LAMP_ON
			: strcmp(view.incoming.entry->preset->name, action->name) == 0 ? LAMP_READY
																		   : LAMP_OFF;
	case ACTION_ENTRY:
	case ACTION_CUE:
		if (action->number < 1 || (size_t)action->number > view.show->entry_count) {
			return LAMP_NONE;
		}
		const struct show_entry *entry = &view.show->entries[action->number - 1];
		return view.current.entry == entry ? LAMP_ON
			: view.incoming.entry == entry ? LAMP_READY
										   : LAMP_OFF;
	default:
		return LAMP_OFF;
	}
}

uint64_t control_epoch(const struct control *control) {
	return sequencer_view(control->sequencer).current.serial << 32 ^ control->jumps;
}

void control_touch(struct control *control) {
	if (control->idle_time > 0 && !control->masters.attended) {
		control->masters.attended = true;
		control->held_before_visit = sequencer_view(control->sequencer).held;
	}
	control->untouched = 0;
}

static void end_visit(struct control *control) {
	control->masters.attended = false;
	let_go(control, true);
	sequencer_let_go(control->sequencer);
	if (sequencer_view(control->sequencer).held != control->held_before_visit) {
		sequencer_toggle_hold(control->sequencer);
	}
}

void control_announce(struct control *control, const struct target_ref *target, int pickup) {
	control->notice = (struct notice){*target, pickup, 0};
}

const struct notice *control_notice(const struct control *control) {
	return &control->notice;
}

void control_advance(struct control *control, int64_t elapsed) {
	struct masters *masters = &control->masters;
	control->untouched += masters->attended ? elapsed : 0;
	if (masters->attended && control->untouched >= control->idle_time) {
		end_visit(control);
	}
	if (control->notice.age < INT64_MAX) {
		control->notice.age += elapsed;
	}
	panels_advance(panels_of(control), elapsed);
	for (int i = 0; i < FADER_COUNT; i++) {
		knob_advance(&control->faders[i].knob, control->faders[i].param, elapsed);
	}
	double step = ns_to_seconds(elapsed) / BLACKOUT_SECONDS;
	control->unblacked = clamp(control->unblacked + (masters->blackout ? -step : step), 0, 1);

	modulation_advance(control->modulation, elapsed);
	masters->may_change = modulation_allows(control->modulation, LOCK_CHANGES);
	if (control->burst_due && modulation_allows(control->modulation, LOCK_BURSTS)) {
		control->burst_due = false;
		masters->bursts++;
	}
	update_masters(control);
}

void control_keep_time(struct control *control, const struct sync_view *sync, int64_t elapsed) {
	panels_keep_time(panels_of(control), sync, control->masters.frozen ? 0 : elapsed);
	if (sync->active) {
		modulation_keep_time(control->modulation, sync->time);
	}
}

static void bend(const struct control *control, const struct preset *preset, double *values) {
	macros_apply(preset, control->masters.macros, values);
	modulation_apply(control->modulation, TARGET_PARAM, preset->system, values);
	for (int i = 0; i < preset->system->param_count; i++) {
		if (param_is_numeric(&preset->system->params[i])) {
			values[i] = param_clamp(&preset->system->params[i], values[i]);
		}
	}
}

void control_values(
	const struct control *control, const struct cue *cue, int64_t age, double values[PARAM_MAX]) {
	panels_values(panels_of(control), cue, age, values);
	bend(control, cue->entry->preset, values);
}

void control_shown(const struct control *control, double values[PARAM_MAX]) {
	memcpy(values, panels_of(control)->current.shown, PARAM_MAX * sizeof(*values));
	bend(control, sequencer_view(control->sequencer).current.entry->preset, values);
}
