#include "show/learned.h"

#include <string.h>

#include "show/controls.h"

static const char *const learned_keys[] = {"version", "controls", NULL};

/* `binding` may be one of its own, from this place or a later one. */
static void append(struct learned *learned, const struct binding *binding) {
	char name[LEARNED_NAME_MAX];
	snprintf(name, sizeof(name), "%s", binding->device ? binding->device : "");
	size_t place = learned->count++;
	learned->bindings[place] = *binding;
	learned->bindings[place].device =
		name[0] ? memcpy(learned->devices[place], name, strlen(name) + 1) : NULL;
}

static bool same_control(const struct binding *a, const struct binding *b) {
	return a->source.kind == b->source.kind && a->source.code == b->source.code &&
		a->source.channel == b->source.channel &&
		strncmp(a->device ? a->device : "", b->device ? b->device : "", LEARNED_NAME_MAX - 1) == 0;
}

static size_t drop(
	struct learned *learned, const struct target_ref *target, const struct binding *control) {
	size_t count = learned->count;
	learned->count = 0;
	for (size_t i = 0; i < count && target; i++) {
		const struct binding *binding = &learned->bindings[i];
		if (!target_equal(&binding->ref, target) && !(control && same_control(binding, control))) {
			append(learned, binding);
		}
	}
	return count - learned->count;
}

bool learned_add(struct learned *learned, const struct binding *binding) {
	/* Any number of controls can be turned off. */
	struct target_ref replaced = binding->ref;
	replaced.number -= replaced.kind == TARGET_ACTION && replaced.index == ACTION_NONE;
	drop(learned, &replaced, binding);
	if (learned->count == LEARNED_MAX) {
		return false;
	}
	append(learned, binding);
	return true;
}

size_t learned_forget(struct learned *learned, const struct target_ref *target) {
	return drop(learned, target, NULL);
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
	for (size_t i = 0; i < count && i < LEARNED_MAX; i++) {
		append(learned, &bindings[i]);
	}
}

bool learned_load(struct learned *learned, const char *path, struct show_reporter reporter) {
	learned->count = 0;
	return read_state_file(path, reporter, read_learned, learned);
}

void learned_print(const struct learned *learned, FILE *file) {
	fputs("# Written by `throng ctl learn`. These lines also fit a playlist's controls.\n"
		  "version = 1;\n",
		file);
	print_bindings(file, "", learned->bindings, learned->count);
}
