#include "control/patch.h"

#include <stdlib.h>

static uint32_t key_of(const struct control_source *source) {
	return (uint32_t)source->kind << 16 | (uint16_t)source->code;
}

static int compare(const void *first, const void *second) {
	const struct patch_cord *a = first, *b = second;
	return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
							: (a->order > b->order) - (a->order < b->order);
}

static void add(struct patch *patch, const struct device *device, bool for_visitor, enum rank rank,
	const struct binding *bindings, size_t count) {
	for (size_t i = 0; i < count; i++) {
		struct control_source source = device_source(device, &bindings[i]);
		if (!device_has_binding(device, &bindings[i])) {
			continue;
		}
		patch->cords[patch->count] = (struct patch_cord){
			key_of(&source), rank, patch->count, route_of(&bindings[i], for_visitor), false};
		patch->count++;
		if (source.kind == SOURCE_MIDI_NRPN) {
			patch->nrpn_channels |= source.channel ? 1U << source.channel : UINT32_MAX;
		}
	}
}

bool patch_init(struct patch *patch, const struct show *show, const struct learned *learned,
	const struct device *device) {
	struct profile_match match = profiles_match(show, device);
	size_t most = learned->count + show->binding_count;
	for (size_t i = 0; i < match.count; i++) {
		most += match.profiles[i]->binding_count;
	}
	*patch = (struct patch){.cords = calloc(most + 1, sizeof(*patch->cords))};
	if (!patch->cords) {
		return false;
	}
	bool for_visitor = device_is_for_visitors(show, device);
	add(patch, device, for_visitor, RANK_LEARNED, learned->bindings, learned->count);
	add(patch, device, for_visitor, RANK_PLAYLIST, show->bindings, show->binding_count);
	for (size_t i = 0; i < match.count; i++) {
		const struct device_profile *profile = match.profiles[i];
		add(patch, device, for_visitor, (enum rank)(RANK_PROFILE + i), profile->bindings,
			profile->binding_count);
	}
	qsort(patch->cords, patch->count, sizeof(*patch->cords), compare);
	return true;
}

void patch_finish(struct patch *patch) {
	free(patch->cords);
	*patch = (struct patch){0};
}

static struct patch_cord *first_from(
	const struct patch *patch, size_t place, const struct control_source *source) {
	for (; place < patch->count && patch->cords[place].key == key_of(source); place++) {
		int channel = patch->cords[place].route.binding->source.channel;
		if (channel == 0 || channel == source->channel) {
			return &patch->cords[place];
		}
	}
	return NULL;
}

/* Where the cords with this key begin, or would. */
static size_t place_of(const struct patch *patch, uint32_t key) {
	size_t low = 0, high = patch->count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (patch->cords[middle].key < key) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	return low;
}

struct patch_cord *patch_find(const struct patch *patch, const struct control_source *source) {
	return first_from(patch, place_of(patch, key_of(source)), source);
}

struct patch_cord *patch_next(
	const struct patch *patch, struct patch_cord *cord, const struct control_source *source) {
	struct patch_cord *next = first_from(patch, (size_t)(cord - patch->cords) + 1, source);
	return next && next->rank == cord->rank ? next : NULL;
}

/* The cord that has the same binding as `old`, and no state from another cord yet; or NULL. */
static struct patch_cord *successor_of(const struct patch *patch, const struct patch_cord *old) {
	struct patch_cord *cord = &patch->cords[place_of(patch, old->key)];
	for (; cord < patch->cords + patch->count && cord->key == old->key; cord++) {
		if (!cord->inherited && cord->route.for_visitor == old->route.for_visitor &&
			binding_equal(cord->route.binding, old->route.binding)) {
			return cord;
		}
	}
	return NULL;
}

void patch_inherit(struct patch *patch, struct patch *old, struct control *control) {
	for (size_t i = 0; i < old->count; i++) {
		struct patch_cord *cord = patch->count > 0 ? successor_of(patch, &old->cords[i]) : NULL;
		if (cord) {
			const struct binding *binding = cord->route.binding;
			cord->route = old->cords[i].route;
			cord->route.binding = binding;
			cord->inherited = true;
		} else {
			route_let_go(&old->cords[i].route, control);
		}
	}
}

void patch_release_others(const struct patch *patch, struct patch_cord *first,
	const struct control_source *source, enum rank rank, struct control *control) {
	for (struct patch_cord *cord = first; cord;) {
		if (cord->rank != rank) {
			route_let_go(&cord->route, control);
		}
		cord = first_from(patch, (size_t)(cord - patch->cords) + 1, source);
	}
}

bool patch_is_held(const struct patch *patch) {
	for (size_t i = 0; i < patch->count; i++) {
		if (route_is_held(&patch->cords[i].route)) {
			return true;
		}
	}
	return false;
}
