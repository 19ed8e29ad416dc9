#include "show/target.h"

#include <string.h>

#include "base/nearest.h"
#include "show/reader.h"

bool target_find(const char *name, struct target_param *target) {
	const char *dot = strchr(name, '.');
	if (!dot) {
		return false;
	}
	char prefix[LIMIT_NAME + 1];
	snprintf(prefix, sizeof(prefix), "%.*s", (int)(dot - name), name);
	bool common = strcmp(prefix, TARGET_PICTURE) == 0;
	const struct system *system = common ? systems[0] : system_find(prefix);
	int index = system ? system_find_param(system, dot + 1) : -1;
	if (index < 0 || (common && index >= COMMON_PARAM_COUNT)) {
		return false;
	}
	*target = (struct target_param){common ? NULL : system, index, &system->params[index]};
	return true;
}

static void offer_all(struct nearest *nearest, const char *const *names) {
	for (; names && *names; names++) {
		nearest_offer(nearest, *names);
	}
}

static void offer_params(struct nearest *nearest, const struct system *system) {
	for (int i = 0; i < system->param_count; i++) {
		nearest_offer(nearest, system->params[i].name);
	}
}

/* The prefix for `param`: the one that was typed if it fits, else the widest that does. */
static const char *prefix_for(struct reader *reader, const char *param, const char *typed_prefix) {
	struct target_param target;
	if (target_find(arena_printf(reader->scratch, "%s.%s", typed_prefix, param), &target)) {
		return typed_prefix;
	}
	struct nearest nearest = {.typed = typed_prefix};
	const char *first = NULL;
	for (const struct system *const *system = systems; *system; system++) {
		int index = system_find_param(*system, param);
		if (index >= 0) {
			nearest_offer(&nearest, (*system)->name);
			first = first ? first : index < COMMON_PARAM_COUNT ? TARGET_PICTURE : (*system)->name;
		}
	}
	return nearest.name ? nearest.name : first;
}

const char *target_advice(struct reader *reader, const char *typed, const char *const *others) {
	if (reader->report.full) {
		return "";
	}
	const char *dot = strchr(typed, '.');
	const char *prefix = arena_strndup(reader->scratch, typed, dot ? (size_t)(dot - typed) : 0);
	struct nearest param = {.typed = dot ? dot + 1 : typed};
	if (system_find(prefix)) {
		offer_params(&param, system_find(prefix));
	}
	for (const struct system *const *system = systems; *system; system++) {
		offer_params(&param, *system);
	}
	struct nearest other = {.typed = typed};
	offer_all(&other, others);

	if (other.name && (!param.name || other.distance <= param.distance)) {
		return arena_printf(reader->scratch, "did you mean \"%s\"?", other.name);
	}
	if (param.name) {
		return arena_printf(reader->scratch, "did you mean \"%s.%s\"?",
			prefix_for(reader, param.name, prefix), param.name);
	}
	return "see `throng list params`, and write one as in \"slime.speed\"";
}

const char *target_param_advice(struct reader *reader, const struct system *system,
	const char *typed, const char *const *others) {
	if (reader->report.full) {
		return "";
	}
	struct nearest nearest = {.typed = typed};
	offer_params(&nearest, system);
	offer_all(&nearest, others);
	for (const struct system *const *other = systems; *other && !nearest.name; other++) {
		if (system_find_param(*other, typed) >= 0) {
			return arena_printf(reader->scratch, "it belongs to %s, so remove it", (*other)->name);
		}
	}
	return nearest.name ? arena_printf(reader->scratch, "did you mean \"%s\"?", nearest.name)
						: "see `throng list params`";
}
