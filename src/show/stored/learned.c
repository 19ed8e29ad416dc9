#include "show/stored/learned.h"

#include <string.h>

#include "show/controls.h"

const char *const learned_keys[] = {"version", "controls", NULL};

/* `binding` may be one of its own, from this place or a later one. */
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
	return source_equal(&a->source, &b->source) &&
		strncmp(a->device ? a->device : "", b->device ? b->device : "", LEARNED_NAME_MAX - 1) == 0;
}

bool learned_change_drops(const struct learned_change *change, const struct binding *binding) {
	bool same_target = target_equal(&change->binding.ref, &binding->ref);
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

static void read_learned(struct reader *reader, const config_setting_t *root, void *data) {
	struct learned *learned = data;
	value_check_keys(reader, root, learned_keys);
	const config_setting_t *list = config_setting_get_member(root, "controls");
	size_t count;
	const struct binding *bindings =
		read_bindings(reader, list, (struct binding_rules){.on_trust = true}, &count);
	if (count > LEARNED_MAX) {
		setting_error(reader, list, "%zu controls are too many; keep to %d", count, LEARNED_MAX);
	}
	for (size_t i = 0; i < count; i++) {
		learned_append(learned, &bindings[i]);
	}
}

bool learned_load(struct learned *learned, const char *path, struct reporter reporter) {
	learned->count = 0;
	return read_state_file(path, reporter, read_learned, learned);
}

void learned_print(const struct learned *learned, FILE *file) {
	fputs("# Written by `throng ctl learn`. These lines also fit a playlist's controls.\n"
		  "version = 1;\n",
		file);
	print_bindings(file, "", learned->bindings, learned->count);
}
