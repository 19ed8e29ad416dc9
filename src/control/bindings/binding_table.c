/* Gathers a device's learned, playlist and profile bindings into one sorted array. */
#include "control/bindings/binding_table.h"

#include <stdlib.h>

static uint32_t key_of(const struct control_id *id) {
	return (uint32_t)id->kind << 16 | (uint16_t)id->code;
}

static int compare(const void *first, const void *second) {
	const struct binding_row *a = first, *b = second;
	return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
							: (a->order > b->order) - (a->order < b->order);
}

/* Adds the bindings that the device has, each with a copy of `state`. */
static void add(struct binding_table *table, const struct device *device,
	struct binding_state state, enum priority priority, const struct binding *bindings,
	size_t count) {
	for (size_t i = 0; i < count; i++) {
		struct control_id id = device_control_id(device, &bindings[i]);
		if (!device_has_binding(device, &bindings[i])) {
			continue;
		}
		state.binding = &bindings[i];
		table->rows[table->count] =
			(struct binding_row){key_of(&id), priority, table->count, state, false};
		table->count++;
		if (id.kind == CONTROL_MIDI_NRPN) {
			table->nrpn_channels |= id.channel ? 1U << id.channel : UINT32_MAX;
		}
	}
}

struct binding_table binding_table_create(struct control *control, const struct show *show,
	const struct learned *learned, const struct device *device) {
	struct profile_match match = profiles_match(show, device);
	size_t capacity = learned->count + show->binding_count;
	for (size_t i = 0; i < match.count; i++) {
		capacity += match.profiles[i]->binding_count;
	}
	struct binding_table table = {.rows = calloc(capacity + 1, sizeof(*table.rows))};
	if (!table.rows) {
		return table;
	}
	struct binding_state state = binding_state_at_rest(
		control, device_is_for_visitors(show, device) ? ORIGIN_VISITOR : ORIGIN_OPERATOR);
	add(&table, device, state, PRIORITY_LEARNED, learned->bindings, learned->count);
	add(&table, device, state, PRIORITY_PLAYLIST, show->bindings, show->binding_count);
	for (size_t i = 0; i < match.count; i++) {
		const struct device_profile *profile = match.profiles[i];
		add(&table, device, state, (enum priority)(PRIORITY_PROFILE + i), profile->bindings,
			profile->binding_count);
	}
	qsort(table.rows, table.count, sizeof(*table.rows), compare);
	return table;
}

static struct binding_row *first_from(
	const struct binding_table *table, size_t index, const struct control_id *id) {
	for (; index < table->count && table->rows[index].key == key_of(id); index++) {
		int channel = table->rows[index].state.binding->control.channel;
		if (channel == 0 || channel == id->channel) {
			return &table->rows[index];
		}
	}
	return NULL;
}

/* The index at which the rows with this key begin, or would begin. */
static size_t lower_bound(const struct binding_table *table, uint32_t key) {
	size_t low = 0, high = table->count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (table->rows[middle].key < key) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	return low;
}

struct binding_row *binding_table_find(
	const struct binding_table *table, const struct control_id *id) {
	return first_from(table, lower_bound(table, key_of(id)), id);
}

struct binding_row *binding_table_next(
	const struct binding_table *table, struct binding_row *row, const struct control_id *id) {
	struct binding_row *next = first_from(table, (size_t)(row - table->rows) + 1, id);
	return next && next->priority == row->priority ? next : NULL;
}

/* The row that has the same binding as `old` and has not inherited a state yet, or NULL. */
static struct binding_row *successor_of(
	const struct binding_table *table, const struct binding_row *old) {
	struct binding_row *row = &table->rows[lower_bound(table, old->key)];
	for (; row < table->rows + table->count && row->key == old->key; row++) {
		if (!row->inherited && row->state.origin == old->state.origin &&
			binding_equal(row->state.binding, old->state.binding)) {
			return row;
		}
	}
	return NULL;
}

void binding_table_inherit(struct binding_table *table, struct binding_table *old) {
	for (size_t i = 0; i < old->count; i++) {
		struct binding_row *row = table->count > 0 ? successor_of(table, &old->rows[i]) : NULL;
		if (row) {
			const struct binding *binding = row->state.binding;
			row->state = old->rows[i].state;
			row->state.binding = binding;
			row->inherited = true;
		} else {
			binding_state_release(&old->rows[i].state);
		}
	}
}

void binding_table_release_others(
	const struct binding_table *table, const struct control_id *id, enum priority priority) {
	for (struct binding_row *row = binding_table_find(table, id); row;) {
		if (row->priority != priority) {
			binding_state_release(&row->state);
		}
		row = first_from(table, (size_t)(row - table->rows) + 1, id);
	}
}

enum priority binding_table_best_priority(
	const struct binding_table *table, const struct device *device) {
	enum priority best = PRIORITY_NONE;
	for (size_t i = 0; i < table->count; i++) {
		const struct binding_row *row = &table->rows[i];
		struct control_id id = device_control_id(device, row->state.binding);
		bool counts = binding_table_find(table, &id)->priority == row->priority;
		if (counts && row->priority < best && !binding_fires(row->state.binding, ACTION_NONE)) {
			best = row->priority;
		}
	}
	return best;
}

bool binding_table_is_held(const struct binding_table *table) {
	for (size_t i = 0; i < table->count; i++) {
		if (binding_state_is_held(&table->rows[i].state)) {
			return true;
		}
	}
	return false;
}
