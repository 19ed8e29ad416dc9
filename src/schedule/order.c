/* Works out a show's order. A shuffle draws entries from a pool, which each round refills. */
#include "schedule/order.h"

#include <stdlib.h>
#include <strings.h>

#include "base/maths.h"
#include "schedule/timeline.h"

struct order {
	const struct show *show;
	uint64_t seed;
	struct timeline *timeline;
	int64_t drawn; /* how many places have been drawn */
	const struct show_entry *history[ORDER_HISTORY];
	size_t left; /* how many entries this round has yet to play; they are first in `pool` */
	const struct show_entry *pool[];
};

struct order *order_create(const struct show *show, uint64_t seed) {
	struct order *order =
		calloc(1, sizeof(*order) + show->entry_count * sizeof(const struct show_entry *));
	if (!order || (show->sync && !(order->timeline = timeline_create(show, seed)))) {
		free(order);
		return NULL;
	}
	order->show = show;
	order->seed = seed;
	for (size_t i = 0; i < show->entry_count; i++) {
		order->pool[i] = &show->entries[i];
	}
	return order;
}

struct order *order_copy(const struct order *order, const struct show *show) {
	struct order *copy = order_create(show, order->seed);
	if (!copy) {
		return NULL;
	}
	copy->drawn = order->drawn;
	copy->left = order->left;
	for (int64_t i = 0; i < order->drawn && i < ORDER_HISTORY; i++) {
		copy->history[i] = &show->entries[order->history[i] - order->show->entries];
	}
	for (size_t i = 0; i < show->entry_count; i++) {
		copy->pool[i] = &show->entries[order->pool[i] - order->show->entries];
	}
	return copy;
}

void order_destroy(struct order *order) {
	if (order) {
		free(order->timeline);
		free(order);
	}
}

struct timeline *order_timeline(const struct order *order) {
	return order->timeline;
}

static bool repeats(const struct show_entry *entry, const struct show_entry *last, bool by_preset) {
	return last && (by_preset ? entry->preset == last->preset : entry == last);
}

/* Takes from the pool a random entry that does not repeat `last`. Returns NULL if there is none. */
static const struct show_entry *take(
	struct order *order, const struct show_entry *last, bool by_preset) {
	size_t eligible = 0;
	for (size_t i = 0; i < order->left; i++) {
		eligible += !repeats(order->pool[i], last, by_preset);
	}
	if (eligible == 0) {
		return NULL;
	}
	size_t skip = random_bits(order->seed, (uint64_t)order->drawn) % eligible;
	size_t i = 0;
	while (repeats(order->pool[i], last, by_preset) || skip-- > 0) {
		i++;
	}
	const struct show_entry *entry = order->pool[i];
	order->pool[i] = order->pool[--order->left];
	order->pool[order->left] = entry;
	return entry;
}

/* Draws the next place. A round ends early if all its remaining entries would repeat a preset. */
static void draw(struct order *order) {
	const struct show_entry *last =
		order->drawn > 0 ? order->history[(order->drawn - 1) % ORDER_HISTORY] : NULL;
	const struct show_entry *entry = take(order, last, true);
	if (!entry) {
		order->left = order->show->entry_count;
		entry = take(order, last, true);
	}
	if (!entry) {
		entry = take(order, last, false);
	}
	order->history[order->drawn++ % ORDER_HISTORY] = entry ? entry : last;
}

int64_t order_reach(const struct order *order, int64_t place) {
	int64_t oldest = order->drawn > ORDER_HISTORY ? order->drawn - ORDER_HISTORY : 0;
	return order->show->shuffle && !order->timeline && place < oldest ? oldest : place;
}

static const struct show_entry *in_sequence(const struct show *show, int64_t place) {
	int64_t count = (int64_t)show->entry_count;
	return &show->entries[(place % count + count) % count];
}

int64_t order_place(struct order *order, const struct show_entry *entry, int64_t place) {
	if (order->timeline) {
		do {
			place++;
		} while (timeline_entry(order->timeline, place) != entry);
		return place;
	}
	if (order->show->shuffle) {
		order->history[order->drawn % ORDER_HISTORY] = entry;
		return order->drawn++;
	}
	int64_t ahead = entry - in_sequence(order->show, place);
	return place + ahead + (ahead > 0 ? 0 : (int64_t)order->show->entry_count);
}

bool order_find(
	struct order *order, const char *name, int64_t place, struct order_position *found) {
	for (int64_t at = place + 1; at <= place + (int64_t)order->show->entry_count; at++) {
		const struct show_entry *entry = in_sequence(order->show, at);
		if (strcasecmp(entry->preset->name, name) == 0) {
			*found = at_place(order_place(order, entry, place));
			return true;
		}
	}
	*found = (struct order_position){place, show_find_on_demand(order->show, name)};
	return found->on_demand;
}

const struct show_entry *order_entry(struct order *order, struct order_position position) {
	int64_t place = position.place;
	if (position.on_demand) {
		return position.on_demand;
	}
	if (order->timeline) {
		return timeline_entry(order->timeline, place);
	}
	if (!order->show->shuffle) {
		return in_sequence(order->show, place);
	}
	while (order->drawn <= place) {
		draw(order);
	}
	return order->history[order_reach(order, place) % ORDER_HISTORY];
}
