/* Keeps the list of learned bindings, and reads and prints their file. */
#include "show/stored/learned.h"

#include <string.h>

#include "show/sections/binding.h"
#include "show/sections/version.h"
#include "show/stored/state_file.h"

/* learned_apply relies on `binding` being allowed to lie in the same array, at or after its end. */
bool learned_append(struct learned *learned, const struct binding *binding) {
	if (learned->count == LEARNED_MAX) {
		return false;
	}
	char name[LEARNED_NAME_MAX];
	snprintf(name, sizeof(name), "%s", binding->device ? binding->device : "");
	size_t place = learned->count++;
	learned->bindings[place] = *binding;
	learned->bindings[place].device =
		name[0] ? memcpy(learned->devices[place], name, strlen(name) + 1) : NULL;
	return true;
}

void learned_copy(struct learned *to, const struct learned *from) {
	to->count = 0;
	for (size_t i = 0; i < from->count; i++) {
		learned_append(to, &from->bindings[i]);
	}
}

bool learned_same_control(const struct binding *a, const struct binding *b) {
	return control_id_equal(&a->control, &b->control) &&
		strncmp(a->device ? a->device : "", b->device ? b->device : "", LEARNED_NAME_MAX - 1) == 0;
}

bool learned_change_drops(const struct learned_change *change, const struct binding *binding) {
	bool same_target = target_equal(&change->binding.target, &binding->target);
	if (change->kind != LEARNED_ADD) {
		return change->kind == LEARNED_FORGET_ALL || same_target;
	}
	/* Any number of controls can be turned off. */
	return (same_target && !binding_fires(binding, ACTION_NONE)) ||
		learned_same_control(&change->binding, binding);
}

bool learned_apply(struct learned *learned, const struct learned_change *change) {
	size_t count = learned->count;
	learned->count = 0;
	for (size_t i = 0; i < count; i++) {
		if (!learned_change_drops(change, &learned->bindings[i])) {
			learned_append(learned, &learned->bindings[i]);
		}
	}
	return change->kind != LEARNED_ADD || learned_append(learned, &change->binding);
}

static void read_controls(struct reader *reader, const config_setting_t *list, void *field) {
	size_t count;
	const struct binding *bindings =
		controls_read(reader, list, (struct binding_context){.unchecked_names = true}, &count);
	if (count > LEARNED_MAX) {
		setting_error(reader, list, "%zu controls are too many; keep to %d", count, LEARNED_MAX);
	}
	for (size_t i = 0; i < count; i++) {
		learned_append(field, &bindings[i]);
	}
}

static void print_controls(struct printer *printer, const void *field) {
	const struct learned *learned = field;
	controls_print(printer, learned->bindings, learned->count);
}

static const struct setting_spec specs[] = {
	{.kind = SETTING_INCLUDE, .section = &version_section},
	{"controls", SETTING_LIST, .read = read_controls, .print = print_controls},
};

const struct section learned_section = {SPECS(specs)};

bool learned_load(struct learned *learned, const char *path, struct reporter reporter) {
	learned->count = 0;
	return state_file_load(path, &learned_section, learned, reporter);
}

void learned_print(const struct learned *learned, FILE *file) {
	state_file_print(file,
		"# Written by `throng ctl learn`. These lines also fit a playlist's controls.\n",
		&learned_section, learned);
}
