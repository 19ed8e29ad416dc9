/* A hash table with open addressing, which doubles in its arena when it is half full. */
#include "config/names.h"

#include <ctype.h>
#include <strings.h>

#include "base/maths.h"

#define FIRST_CAPACITY 8

struct name_slot {
	const char *name;
	void *value;
};

/* The slot that has the name, or the free one where it belongs. */
static struct name_slot *slot_of(const struct names *names, const char *name) {
	uint64_t hash = 0;
	for (const char *c = name; *c; c++) {
		hash = random_bits(hash, (uint64_t)tolower((unsigned char)*c));
	}
	for (;; hash++) {
		struct name_slot *slot = &names->slots[hash & (names->capacity - 1)];
		if (!slot->name || strcasecmp(slot->name, name) == 0) {
			return slot;
		}
	}
}

void *names_find(const struct names *names, const char *name) {
	return names->capacity ? slot_of(names, name)->value : NULL;
}

void names_add(struct names *names, struct arena *arena, const char *name, void *value) {
	if (2 * names->count >= names->capacity) {
		struct names old = *names;
		names->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
		names->slots = arena_alloc(arena, names->capacity, sizeof(*names->slots));
		for (size_t i = 0; i < old.capacity; i++) {
			if (old.slots[i].name) {
				*slot_of(names, old.slots[i].name) = old.slots[i];
			}
		}
	}
	*slot_of(names, name) = (struct name_slot){name, value};
	names->values = arena_grow(arena, (void *)names->values, names->count, sizeof(value));
	names->values[names->count++] = value;
}
