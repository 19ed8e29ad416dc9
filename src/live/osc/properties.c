/* Reads each property that OSC reports, and hashes it so that a change is cheap to detect. */
#include "live/osc/properties.h"

#include <string.h>

#include "base/maths.h"
#include "control/command_parser.h"

static struct osc_argument text(const char *string) {
	return (struct osc_argument){OSC_TEXT, .text = string};
}

static struct osc_argument integer(double number) {
	return (struct osc_argument){OSC_INTEGER, .number = number};
}

/* The system is included, because the same index is another parameter in another system. */
static uint64_t hash_of(const struct osc_property *property) {
	uint64_t hash;
	memcpy(&hash, &property->value.number, sizeof(hash));
	for (const char *c = property->value.text; c && *c; c++) {
		hash = random_bits(hash, (unsigned char)*c);
	}
	return random_bits(hash, (uintptr_t)property->target.system) | 1;
}

static struct osc_property read_named(const struct state_feed *feed, int index) {
	struct control_state state = control_state(feed->control);
	const struct {
		const char *name;
		struct osc_argument value;
	} named[] = {
		{"preset", text(state.playing->name)},
		{"system", text(state.playing->system->name)},
		{"deck.a", text(state.decks[0]->name)},
		{"deck.b", text(state.decks[1]->name)},
		{"hold", integer(state.held)},
		{"freeze", integer(state.frozen)},
		{"blackout", integer(state.blackout)},
		{"overlay", integer(state.overlay)},
		{"beat", integer(state.beat.beat + 1)},
		{"fps", integer(round(feed->frames->rate))},
		{"agents", integer(player_size(feed->player).agents)},
	};
	_Static_assert(COUNT_OF(named) == OSC_FIRST_FADER, "the faders follow the named properties");
	struct osc_property property = {.name = named[index].name, .value = named[index].value};
	property.hash = hash_of(&property);
	return property;
}

static struct osc_property read_target(const struct state_feed *feed, struct target_ref target) {
	struct osc_property property = {.target = target};
	struct target_state state = control_target_state(feed->control, &target);
	if (state.has_value) {
		property.value.type = target.param->kind == PARAM_NUMBER ? OSC_FLOAT : OSC_INTEGER;
		property.value.number = param_clamp(target.param, state.value);
		property.position = state.position;
		property.hash = hash_of(&property);
	}
	return property;
}

struct osc_property osc_property_read(const struct state_feed *feed, int index) {
	const struct system *system = control_state(feed->control).playing->system;
	if (index < OSC_FIRST_FADER) {
		return read_named(feed, index);
	}
	if (index < OSC_FIRST_COMMON_PARAM) {
		return read_target(feed, target_of_fader(index - OSC_FIRST_FADER));
	}
	if (index < OSC_FIRST_PARAM) {
		return read_target(feed, target_of_param(NULL, index - OSC_FIRST_COMMON_PARAM));
	}
	if (index < OSC_FIRST_PARAM + system->param_count) {
		return read_target(feed, target_of_param(system, index - OSC_FIRST_PARAM));
	}
	return (struct osc_property){0};
}

bool osc_property_find(
	const struct state_feed *feed, const char *name, struct osc_property *property) {
	struct target_ref target;
	bool is_target = command_find_target(name, control_state(feed->control).playing, &target);
	/* A toggle such as `hold` is a property too, but its name alone fires the action. */
	if (is_target && !target.param) {
		return false;
	}
	for (int i = 0; i < OSC_FIRST_FADER; i++) {
		*property = read_named(feed, i);
		if (strcmp(name, property->name) == 0) {
			return true;
		}
	}
	if (!is_target || !target_moves(&target)) {
		return false;
	}
	*property = read_target(feed, target);
	return true;
}
