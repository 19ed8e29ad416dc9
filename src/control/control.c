#include "control/control.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/maths.h"
#include "control/macros.h"
#include "control/panels.h"
#include "control/toggles.h"
#include "control/visit.h"

#define BLACKOUT_SECONDS 0.15
/* The share of a beat for which the LED of `tap` is lit. */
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

	struct toggles toggles;
	struct visit visit;
	struct knob crossfader; /* only says whether a control has it, and since when */
};

/* As panels_follow. */
static bool update_panels(const struct control *control) {
	for (int i = 0; i < MACRO_COUNT; i++) {
		const struct fader *fader = &control->faders[i];
		control->panels->macro_goals[i] = knob_goal(&fader->knob, fader->rest);
		control->panels->macro_rests[i] = fader->rest;
	}
	return panels_follow(control->panels, control->sequencer);
}

static struct panels *panels_of(const struct control *control) {
	update_panels(control);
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
	control->jumps += update_panels(control);
	control->visit.idle_time = show->idle;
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
	control->toggles.sequencer = sequencer;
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

bool control_read(const struct control *control, const struct target_ref *target, double *value) {
	if (!control_get(control, target, value)) {
		return false;
	}
	struct panel *found[2];
	if (fader_of(target) >= 0) {
		*value = knob_held_value(&control->faders[fader_of(target)].knob, *value);
	} else if (target->kind == TARGET_PARAM && panels_with(panels_of(control), target, found) > 0) {
		*value = knob_held_value(&found[0]->knobs[target->index], *value);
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
		control->crossfader = (struct knob){.turned = true, .kept = handling == HANDLING_SET};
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
	masters->frozen = control->toggles.frozen;
	masters->blackout = control->toggles.blackout;
	masters->attended = control->visit.active;
	masters->light = values[MASTER_BRIGHTNESS] * pow(control->unblacked, 2);
	masters->speed = masters->frozen ? 0 : values[MASTER_SPEED];
	sequencer_set_waiting(
		control->sequencer, masters->frozen || visit_holds_playlist(&control->visit));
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
	control->jumps++;
}

static void set_toggle(struct control *control, enum toggle toggle, bool on, enum person person) {
	toggles_set(&control->toggles, toggle, on, person);
	control->masters.frozen = control->toggles.frozen;
	control->masters.blackout = control->toggles.blackout;
}

static bool carry_out(
	struct control *control, const struct target_ref *action, enum person person) {
	struct sequencer *sequencer = control->sequencer;
	switch ((enum action)action->index) {
	case ACTION_NEXT:
		sequencer_next(sequencer);
		break;
	case ACTION_PREVIOUS:
		sequencer_previous(sequencer);
		break;
	case ACTION_HOLD:
	case ACTION_FREEZE:
	case ACTION_BLACKOUT:
		set_toggle(control, toggle_of(action), control_led(control, action) != LED_ON, person);
		break;
	case ACTION_RESEED:
		control->masters.reseeds++;
		break;
	case ACTION_BURST:
		control->burst_due = true;
		break;
	case ACTION_RESET:
		let_go(control, false);
		set_toggle(control, TOGGLE_FREEZE, false, person);
		set_toggle(control, TOGGLE_BLACKOUT, false, person);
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

static bool fire(struct control *control, const struct target_ref *action, enum person person) {
	if (action->kind != TARGET_ACTION || !carry_out(control, action, person)) {
		return false;
	}
	if (control->listener.act) {
		control->listener.act(control->listener.data, action);
	}
	return true;
}

bool control_fire(struct control *control, const struct target_ref *action) {
	return fire(control, action, PERSON_OPERATOR);
}

bool control_fire_for_visitor(struct control *control, const struct target_ref *action) {
	return fire(control, action, PERSON_VISITOR);
}

bool control_switch(struct control *control, const struct target_ref *action, bool on) {
	enum toggle toggle = toggle_of(action);
	if (toggle != TOGGLE_COUNT) {
		set_toggle(control, toggle, on, PERSON_OPERATOR);
	}
	return toggle != TOGGLE_COUNT;
}

static enum led led_if(bool on) {
	return on ? LED_ON : LED_OFF;
}

enum led control_led(const struct control *control, const struct target_ref *action) {
	struct sequencer_view view = sequencer_view(control->sequencer);
	switch (action->kind == TARGET_ACTION ? action->index : ACTION_NONE) {
	case ACTION_NONE:
		return LED_NONE;
	case ACTION_HOLD:
	case ACTION_FREEZE:
	case ACTION_BLACKOUT:
		return led_if(toggles_get(&control->toggles, toggle_of(action)));
	case ACTION_TAP:
		return led_if(modulation_beat(control->modulation).phase < BEAT_FLASH);
	case ACTION_PRESET:
		return strcmp(view.current.entry->preset->name, action->name) == 0 ? LED_ON
			: strcmp(view.incoming.entry->preset->name, action->name) == 0 ? LED_READY
																		   : LED_OFF;
	case ACTION_ENTRY:
	case ACTION_CUE:
		if (action->number < 1 || (size_t)action->number > view.show->entry_count) {
			return LED_NONE;
		}
		const struct show_entry *entry = &view.show->entries[action->number - 1];
		return view.current.entry == entry ? LED_ON
			: view.incoming.entry == entry ? LED_READY
										   : LED_OFF;
	default:
		return LED_OFF;
	}
}

uint64_t control_epoch(const struct control *control) {
	return sequencer_view(control->sequencer).current.serial << 32 ^ control->jumps;
}

void control_touch(struct control *control) {
	visit_touch(&control->visit);
	control->masters.attended = control->visit.active;
}

static void expire_knobs(struct control *control, int64_t elapsed, int64_t limit) {
	control->jumps += panels_expire(panels_of(control), elapsed, limit);
	for (int i = 0; i < FADER_COUNT; i++) {
		control->jumps += knob_expire(&control->faders[i].knob, elapsed, limit);
	}
	if (knob_expire(&control->crossfader, elapsed, limit)) {
		sequencer_let_go(control->sequencer);
		control->jumps++;
	}
}

/* Undoes all that a visitor did once they have left, and before that what they have long left
 * alone. */
static void advance_visit(struct control *control, int64_t elapsed) {
	uint64_t serial = sequencer_view(control->sequencer).current.serial;
	bool ended = visit_advance(&control->visit, serial, elapsed);
	int64_t limit = visit_limit(&control->visit);
	toggles_advance(&control->toggles, elapsed, ended ? 0 : limit);
	if (ended) {
		let_go(control, true);
		knob_release(&control->crossfader, true);
		sequencer_let_go(control->sequencer);
	}
	if (control->visit.active) {
		expire_knobs(control, elapsed, limit);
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
	advance_visit(control, elapsed);
	if (control->notice.age < INT64_MAX) {
		control->notice.age += elapsed;
	}
	panels_advance(panels_of(control), elapsed);
	for (int i = 0; i < FADER_COUNT; i++) {
		knob_advance(&control->faders[i].knob, control->faders[i].param, elapsed);
	}
	double step = ns_to_seconds(elapsed) / BLACKOUT_SECONDS;
	control->unblacked =
		clamp(control->unblacked + (control->toggles.blackout ? -step : step), 0, 1);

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

static void keep_in_range(const struct system *system, double *values) {
	for (int i = 0; i < system->param_count; i++) {
		if (param_is_numeric(&system->params[i])) {
			values[i] = param_clamp(&system->params[i], values[i]);
		}
	}
}

static void apply_macros(
	const struct control *control, const struct cue *cue, const double *positions, double *values) {
	double macros[MACRO_COUNT];
	panels_macros(control->panels, cue, positions, macros);
	macros_apply(cue->entry->preset, macros, values);
}

static void bend(const struct control *control, const struct cue *cue, double *values) {
	const struct system *system = cue->entry->preset->system;
	apply_macros(control, cue, control->masters.macros, values);
	modulation_apply(control->modulation, TARGET_PARAM, system, values);
	keep_in_range(system, values);
}

void control_values(
	const struct control *control, const struct cue *cue, int64_t age, double values[PARAM_MAX]) {
	panels_values(panels_of(control), cue, age, values);
	bend(control, cue, values);
}

void control_shown(const struct control *control, double values[PARAM_MAX]) {
	struct cue cue = sequencer_view(control->sequencer).current;
	memcpy(values, panels_of(control)->current.shown, PARAM_MAX * sizeof(*values));
	bend(control, &cue, values);
}

struct look control_look(const struct control *control) {
	struct sequencer_view view = sequencer_view(control->sequencer);
	bool late = view.progress > 0.5;
	const struct cue *cue = late ? &view.incoming : &view.current;
	const struct panels *panels = panels_of(control);
	struct look look = {.preset = cue->entry->preset};
	memcpy(look.values, (late ? &panels->incoming : &panels->current)->shown, sizeof(look.values));
	for (int i = 0; i < MACRO_COUNT; i++) {
		look.macros[i] = fader_value(&control->faders[i]);
	}
	apply_macros(control, cue, look.macros, look.values);
	modulation_apply_ranged(control->modulation, look.preset->system, look.values);
	keep_in_range(look.preset->system, look.values);
	return look;
}
