#include "control/panels.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "control/drift.h"
#include "control/macros.h"
#include "show/macro_map.h"

static void set_neutral(const struct panels *panels, struct panel *panel, int macro) {
	knob_put(&panel->neutrals[macro], &macro_params[macro],
		macro_neutral(panel->preset, macro, panels->macro_goals[macro]));
}

static void set_neutrals(const struct panels *panels, struct panel *panel) {
	for (int i = 0; i < MACRO_COUNT; i++) {
		if (macro_map_applied(panel->preset->macro_map, i) != MACRO_CENTRE) {
			set_neutral(panels, panel, i);
		}
	}
}

static void panel_init(const struct panels *panels, struct panel *panel, const struct cue *cue) {
	const struct preset *preset = cue->entry->preset;
	*panel = (struct panel){.serial = cue->serial, .preset = preset, .system = preset->system};
	memcpy(panel->shown, preset->values, sizeof(panel->shown));
	set_neutrals(panels, panel);
}

static void panel_inherit(struct panel *panel, const struct panel *from) {
	for (int i = 0; i < COMMON_PARAM_COUNT; i++) {
		if (from->lasting[i] || panel->lasting[i]) {
			panel->knobs[i] = from->lasting[i] ? from->knobs[i] : (struct knob){0};
		}
		panel->lasting[i] = from->lasting[i];
	}
}

static bool same_drift(const struct drift *a, const struct drift *b) {
	return a->enabled == b->enabled && (!a->enabled || (a->from == b->from && a->to == b->to));
}

/* The cue is the same, but its preset may have been read again. The old one is still there. */
static bool panel_revise(
	const struct panels *panels, struct panel *panel, const struct preset *preset) {
	const struct preset *old = panel->preset;
	bool changed = false;
	for (int i = 0; preset != old && i < preset->system->param_count; i++) {
		if (preset->values[i] == old->values[i] && same_drift(&preset->drift[i], &old->drift[i])) {
			continue;
		}
		changed = true;
		panel->knobs[i] = (struct knob){0};
		panel->shown[i] = preset->values[i];
		if (i < COMMON_PARAM_COUNT) {
			panel->lasting[i] = false;
		}
	}
	panel->preset = preset;
	for (int i = 0; preset != old && i < MACRO_COUNT; i++) {
		if (macro_map_applied(preset->macro_map, i) != macro_map_applied(old->macro_map, i)) {
			set_neutral(panels, panel, i);
		}
	}
	return changed;
}

bool panels_follow(struct panels *panels, const struct sequencer *sequencer) {
	struct sequencer_view view = sequencer_view(sequencer);
	if (view.current.serial != panels->current.serial) {
		if (view.current.serial != panels->incoming.serial) {
			panel_init(panels, &panels->incoming, &view.current);
			panel_inherit(&panels->incoming, &panels->current);
		}
		/* The crossfader may come back to the old one. */
		struct panel old = panels->current;
		panels->current = panels->incoming;
		panels->incoming = old;
	}
	bool fresh = view.incoming.serial != panels->incoming.serial;
	if (fresh) {
		panel_init(panels, &panels->incoming, &view.incoming);
	}
	bool changed = panel_revise(panels, &panels->current, view.current.entry->preset);
	panel_revise(panels, &panels->incoming, view.incoming.entry->preset);
	if (fresh || !view.fading) {
		set_neutrals(panels, &panels->incoming);
		panel_inherit(&panels->incoming, &panels->current);
	}
	panels->fading = view.fading;
	return changed;
}

static void panel_advance(struct panel *panel, int64_t elapsed) {
	for (int i = 0; i < panel->system->param_count; i++) {
		knob_advance(&panel->knobs[i], &panel->system->params[i], elapsed);
	}
	for (int i = 0; i < MACRO_COUNT; i++) {
		knob_advance(&panel->neutrals[i], &macro_params[i], elapsed);
	}
}

void panels_advance(struct panels *panels, int64_t elapsed) {
	panel_advance(&panels->current, elapsed);
	panel_advance(&panels->incoming, elapsed);
}

static void panel_keep_time(struct panel *panel, bool shown, int64_t age, int64_t elapsed) {
	if (!panel->seen) {
		panel->timed = age != SYNC_NO_AGE;
		panel->age = age;
	} else if (age != SYNC_NO_AGE && llabs(age - panel->age) < SYNC_FAR) {
		panel->age += catch_up(age - panel->age, 0, 2 * elapsed);
	} else {
		panel->age += elapsed;
	}
	panel->seen |= shown;
}

void panels_keep_time(struct panels *panels, const struct sync_view *sync, int64_t elapsed) {
	panel_keep_time(&panels->current, true, sync->current_age, elapsed);
	panel_keep_time(&panels->incoming, panels->fading, sync->incoming_age, elapsed);
}

void panels_release(struct panels *panels, bool slowly) {
	for (int i = 0; i < 2 * PARAM_MAX; i++) {
		struct knob *knob = &(i % 2 ? &panels->incoming : &panels->current)->knobs[i / 2];
		if (!slowly || !knob->kept) {
			knob_release(knob, slowly);
		}
	}
	for (int i = 0; i < MACRO_COUNT; i++) {
		knob_release(&panels->current.neutrals[i], slowly);
		knob_release(&panels->incoming.neutrals[i], slowly);
	}
}

bool panels_expire(struct panels *panels, int64_t elapsed, int64_t limit) {
	bool any = false;
	for (int i = 0; i < PARAM_MAX; i++) {
		any |= knob_expire(&panels->current.knobs[i], elapsed, limit);
		any |= knob_expire(&panels->incoming.knobs[i], elapsed, limit);
	}
	return any;
}

int panels_with(struct panels *panels, const struct target_ref *target, struct panel *found[2]) {
	int count = 0;
	for (int i = 0; i < (panels->fading ? 2 : 1); i++) {
		struct panel *panel = i ? &panels->incoming : &panels->current;
		if (!target->system || target->system == panel->system) {
			found[count++] = panel;
		}
	}
	return count;
}

/* NULL for a cue that the sequencer does not have. */
static struct panel *panel_of(struct panels *panels, const struct cue *cue) {
	if (cue->serial == panels->incoming.serial) {
		return &panels->incoming;
	}
	return cue->serial == panels->current.serial ? &panels->current : NULL;
}

void panels_values(struct panels *panels, const struct cue *cue, int64_t age, double *values) {
	struct panel *panel = panel_of(panels, cue);
	const struct system *system = cue->entry->preset->system;
	memset(values, 0, PARAM_MAX * sizeof(*values));
	for (int i = 0; i < system->param_count; i++) {
		const struct param *param = &system->params[i];
		if (!param_is_numeric(param)) {
			continue;
		}
		double value = drift_value(cue, i, panel && panel->timed ? panel->age : age);
		values[i] = param_clamp(param, panel ? knob_value(&panel->knobs[i], param, value) : value);
	}
	if (panel) {
		memcpy(panel->shown, values, sizeof(panel->shown));
	}
}

void panels_macros(
	struct panels *panels, const struct cue *cue, const double *positions, double *macros) {
	const struct panel *panel = panel_of(panels, cue);
	for (int i = 0; i < MACRO_COUNT; i++) {
		if (macro_map_applied(cue->entry->preset->macro_map, i) == MACRO_CENTRE) {
			macros[i] = positions[i];
			continue;
		}
		double neutral = macro_neutral(cue->entry->preset, i, panels->macro_rests[i]);
		neutral = panel ? knob_value(&panel->neutrals[i], &macro_params[i], neutral) : neutral;
		macros[i] = macro_recentre(positions[i], neutral);
	}
}
