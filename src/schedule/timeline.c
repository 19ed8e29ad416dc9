#include "schedule/timeline.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/maths.h"

/* Durations are whole microseconds, and in that unit the longest playlist cannot overflow. */
struct turn {
	const struct show_entry *entry;
	int64_t start; /* us into the round, at which it has the screen to itself */
};

struct timeline {
	const struct show *show;
	uint64_t seed;
	int64_t count;
	int64_t length; /* of a round, in us */
	const struct preset *commonest; /* one that makes up half of the entries or more, or NULL */
	int64_t dealt[2]; /* the even round and the odd one that `turns` holds */
	struct turn turns[];
};

static int64_t divide_down(int64_t a, int64_t b) {
	return a / b - (a % b < 0);
}

static bool fills_half(const struct show *show, const struct preset *preset) {
	size_t count = 0;
	for (size_t i = 0; i < show->entry_count; i++) {
		count += show->entries[i].preset == preset;
	}
	return 2 * count >= show->entry_count;
}

/* It is the first entry's, or else it wins Boyer and Moore's majority vote among the others. */
static const struct preset *find_commonest(const struct show *show) {
	const struct preset *first = show->entries[0].preset;
	const struct preset *leader = first;
	int lead = 0;
	for (size_t i = 1; i < show->entry_count; i++) {
		leader = lead == 0 ? show->entries[i].preset : leader;
		lead += show->entries[i].preset == leader ? 1 : -1;
	}
	return fills_half(show, first) ? first : fills_half(show, leader) ? leader : NULL;
}

struct timeline *timeline_create(const struct show *show, uint64_t seed) {
	struct timeline *timeline =
		calloc(1, sizeof(*timeline) + 2 * show->entry_count * sizeof(struct turn));
	if (!timeline) {
		return NULL;
	}
	timeline->show = show;
	timeline->seed = seed;
	timeline->count = (int64_t)show->entry_count;
	timeline->commonest = find_commonest(show);
	timeline->dealt[0] = timeline->dealt[1] = INT64_MIN;
	for (size_t i = 0; i < show->entry_count; i++) {
		timeline->length += show->entries[i].duration / NS_PER_US;
	}
	return timeline;
}

void timeline_destroy(struct timeline *timeline) {
	free(timeline);
}

/* One of `choices`, by the round's own lot of that number. */
static int64_t draw(const struct timeline *timeline, int64_t round, int64_t lot, int64_t choices) {
	uint64_t bits = random_bits(random_bits(timeline->seed, (uint64_t)round), (uint64_t)lot);
	return (int64_t)(bits % (uint64_t)choices);
}

/*
 * The entry that ends a shuffled round is drawn on its own, so the next round can avoid it without
 * knowing the rest. A preset that fills half the places can keep apart only by ending every round.
 */
static int64_t last_of(const struct timeline *timeline, int64_t round) {
	int64_t index = draw(timeline, round, 0, timeline->count);
	while (timeline->commonest && timeline->show->entries[index].preset != timeline->commonest) {
		index = (index + 1) % timeline->count;
	}
	return index;
}

static void swap(struct turn *a, struct turn *b) {
	struct turn kept = *a;
	*a = *b;
	*b = kept;
}

/*
 * Walks over `count` turns by `step`, coming from `before`, and parts each pair of one preset with
 * the next turn that differs. Any that cannot be parted end up together at the far end.
 */
static void part_repeats(
	struct turn *turns, int64_t count, int64_t step, const struct preset *before) {
	for (int64_t i = 0, other = 0; i < count; before = turns[step * i++].entry->preset) {
		if (turns[step * i].entry->preset != before) {
			continue;
		}
		other = other > i ? other : i;
		while (other < count && turns[step * other].entry->preset == before) {
			other++;
		}
		if (other == count) {
			return;
		}
		swap(&turns[step * i], &turns[step * other]);
	}
}

static void shuffle(const struct timeline *timeline, int64_t round, struct turn *turns) {
	int64_t last = timeline->count - 1;
	swap(&turns[last], &turns[last_of(timeline, round)]);
	for (int64_t i = 1; i < last; i++) {
		swap(&turns[i], &turns[draw(timeline, round, i, i + 1)]);
	}
	part_repeats(turns, last, 1, timeline->show->entries[last_of(timeline, round - 1)].preset);
	part_repeats(&turns[last - 1], last, -1, turns[last].entry->preset);
}

static const struct turn *deal(struct timeline *timeline, int64_t round) {
	int64_t half = round % 2 != 0;
	struct turn *turns = &timeline->turns[half * timeline->count];
	if (timeline->dealt[half] == round) {
		return turns;
	}
	timeline->dealt[half] = round;
	for (int64_t i = 0; i < timeline->count; i++) {
		turns[i].entry = &timeline->show->entries[i];
	}
	if (timeline->show->shuffle && timeline->count > 1) {
		shuffle(timeline, round, turns);
	}
	for (int64_t i = 0, start = 0; i < timeline->count; i++) {
		turns[i].start = start;
		start += turns[i].entry->duration / NS_PER_US;
	}
	return turns;
}

/* With its start counted from time 0. */
static struct turn turn_at(struct timeline *timeline, int64_t place) {
	int64_t round = divide_down(place, timeline->count);
	struct turn turn = deal(timeline, round)[place - round * timeline->count];
	turn.start += round * timeline->length;
	return turn;
}

const struct show_entry *timeline_entry(struct timeline *timeline, int64_t place) {
	return turn_at(timeline, place).entry;
}

int64_t timeline_change(struct timeline *timeline, int64_t place) {
	if (timeline->count == 1) {
		return 0;
	}
	struct turn before = turn_at(timeline, place - 1);
	return before.start * NS_PER_US + before.entry->duration - before.entry->fade;
}

int64_t timeline_place(struct timeline *timeline, int64_t time) {
	if (timeline->count == 1) {
		return 0;
	}
	int64_t us = divide_down(time, NS_PER_US);
	int64_t round = divide_down(us, timeline->length);
	const struct turn *turns = deal(timeline, round);
	int64_t low = 0;
	for (int64_t high = timeline->count; high - low > 1;) {
		int64_t middle = (low + high) / 2;
		if (turns[middle].start <= us - round * timeline->length) {
			low = middle;
		} else {
			high = middle;
		}
	}
	int64_t place = round * timeline->count + low;
	return place + (time >= timeline_change(timeline, place + 1));
}
