#include "show/binding.h"

#include "base/maths.h"

#define DEFAULT_STEPS 100

bool binding_is_endless(const struct binding *binding) {
	return binding->encoding == ENCODING_PLAIN ? binding->source.kind == SOURCE_RELATIVE
											   : binding->encoding != ENCODING_SHUTTLE;
}

bool binding_slides(const struct binding *binding) {
	return binding->ref.param && binding->button == BUTTON_NONE && !binding_is_endless(binding);
}

bool binding_chooses(const struct binding *binding) {
	const struct target_ref *target = &binding->ref;
	return target->kind == TARGET_ACTION && target->number == 0 &&
		(target->index == ACTION_ENTRY || target->index == ACTION_CUE);
}

bool binding_is_workable(const struct binding *binding) {
	return !binding_chooses(binding) || binding->button == BUTTON_NONE;
}

int binding_default_steps(const struct binding *binding) {
	const struct param *param = binding->ref.param;
	if (!binding_is_endless(binding) && binding->button != BUTTON_UP &&
		binding->button != BUTTON_DOWN) {
		return 0;
	}
	if (param && param->kind != PARAM_NUMBER) {
		return (int)clamp(fabs(binding->to - binding->from), 1, DEFAULT_STEPS);
	}
	return param ? DEFAULT_STEPS : 1;
}

static enum button default_button(const struct binding *binding) {
	enum source_kind kind = binding->source.kind;
	/* A program has no release. */
	if (kind == SOURCE_MIDI_ONE_PROGRAM) {
		return BUTTON_TOGGLE;
	}
	if (kind == SOURCE_KEY || kind == SOURCE_MIDI_NOTE) {
		return binding->ref.param ? BUTTON_MOMENTARY : BUTTON_TOGGLE;
	}
	bool turns = binding->ref.param || binding_chooses(binding) || binding_is_endless(binding);
	return turns ? BUTTON_NONE : BUTTON_TOGGLE;
}

struct binding binding_default(
	struct source source, enum encoding encoding, const struct target_ref *target) {
	struct binding binding = {.source = source, .encoding = encoding, .ref = *target};
	if (target->param) {
		binding.from = target->param->min;
		binding.to = param_max(target->param);
		binding.curve = target->param->curve;
	}
	binding.button = default_button(&binding);
	binding.steps = binding_default_steps(&binding);
	return binding;
}
