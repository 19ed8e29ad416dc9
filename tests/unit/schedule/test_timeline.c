/* What a show that follows the clock plays at each time. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "config/limits.h"
#include "schedule/timeline.h"
#include "show/load.h"

#define YEAR (NS_PER_SECOND * 86400 * 365)
#define SHOW(order, playlist) \
	"presets = { a = { system = slime }; b = { system = slime }; c = { system = slime };" \
	"            d = { system = slime }; };" \
	"playback = { sync = clock; duration = 10; fade = 4; order = " order " };" \
	"playlist = ( " playlist " );"
/* It has a cut, and a fade that fills its entry. A round is 1010.5 s. */
#define UNEVEN \
	"{ preset = a; duration = 600.1; fade = 77.7; }, { preset = b; duration = 100; fade = 0; }," \
	"{ preset = c; duration = 300.4; fade = 300.4; }, d"

static struct timeline *timeline;

static const struct show *start(const char *text, uint64_t seed) {
	const struct show *show = load(text);
	free(timeline);
	timeline = timeline_create(show, seed);
	return show;
}

static char name_at(int64_t place) {
	return timeline_entry(timeline, place)->preset->name[0];
}

TEST(rounds_are_counted_from_1970) {
	start(SHOW("sequential", "a, b, c"), 1);
	/* 2030-01-01 00:00:00 UTC, which is a whole number of rounds. */
	int64_t time = INT64_C(1893456000) * NS_PER_SECOND;
	assert_int_equal(timeline_place(timeline, time), 189345600);
	assert_int_equal(name_at(189345600), 'a');
	assert_int_equal(timeline_change(timeline, 189345601), time + 6 * NS_PER_SECOND);
	assert_int_equal(timeline_place(timeline, 0), 0);
	assert_int_equal(name_at(-1), 'c');
}

TEST(the_place_at_any_time_is_the_one_that_summing_durations_finds) {
	static const char *const shows[] = {SHOW("sequential", UNEVEN), SHOW("shuffle", UNEVEN)};
	for (size_t i = 0; i < COUNT_OF(shows); i++) {
		const struct show *show = start(shows[i], 1);
		struct timeline *other = timeline_create(show, 1);
		int64_t end = 0;
		for (int64_t place = 0; end < YEAR; place++) {
			const struct show_entry *entry = timeline_entry(timeline, place);
			end += entry->duration;
			int64_t change = end - entry->fade;
			/* What else it has been asked makes no difference. */
			timeline_place(other, (int64_t)(random_bits(2, (uint64_t)place) % (250 * YEAR)));
			assert_int_equal(timeline_change(other, place + 1), change);
			assert_true(timeline_place(other, change - 1) <= place);
			assert_true(timeline_place(other, change) > place);
		}
		free(other);
	}
}

/* Every playlist of up to six entries from four presets. */
TEST(a_shuffle_plays_each_entry_once_a_round_and_repeats_only_what_it_must) {
	struct preset presets[4];
	struct show_entry entries[6];
	for (size_t count = 1; count <= COUNT_OF(entries); count++) {
		for (unsigned code = 0; code < 1U << 2 * count; code++) {
			size_t listed[COUNT_OF(presets)] = {0};
			bool avoidable = true;
			for (size_t i = 0; i < count; i++) {
				unsigned which = code >> 2 * i & 3;
				entries[i] = (struct show_entry){.preset = &presets[which], .duration = NS_PER_MS};
				avoidable = 2 * ++listed[which] <= count && avoidable;
			}
			struct show show = {.shuffle = true, .entries = entries, .entry_count = count};
			struct timeline *shuffled = timeline_create(&show, code);
			const struct show_entry *last = timeline_entry(shuffled, -1);
			for (int64_t round = 0, place = 0; round < 20; round++) {
				unsigned played = 0;
				for (size_t i = 0; i < count; i++) {
					const struct show_entry *entry = timeline_entry(shuffled, place++);
					assert_false(avoidable && entry->preset == last->preset);
					played |= 1U << (entry - entries);
					last = entry;
				}
				assert_int_equal(played, (1U << count) - 1);
			}
			free(shuffled);
		}
	}
}

TEST(a_shuffle_favours_no_pair_and_follows_its_seed) {
	const struct show *show = start(SHOW("shuffle", "a, b, c, d"), 1);
	struct timeline *other = timeline_create(show, 2);
	int pairs[4][4] = {0};
	int same = 0;
	for (int64_t place = 0; place < 24000; place++) {
		pairs[name_at(place) - 'a'][name_at(place + 1) - 'a']++;
		same += timeline_entry(timeline, place) == timeline_entry(other, place);
	}
	for (int from = 0; from < 4; from++) {
		for (int to = 0; to < 4; to++) {
			assert_near(pairs[from][to], from == to ? 0 : 2000, 150);
		}
	}
	assert_near(same, 6000, 400);
	free(other);
}

TEST(the_longest_playlist_does_not_overflow) {
	struct preset presets[3];
	struct show_entry *entries = calloc(LIMIT_ENTRIES, sizeof(*entries));
	for (int i = 0; i < LIMIT_ENTRIES; i++) {
		entries[i] = (struct show_entry){.preset = &presets[i % 3], .duration = YEAR};
	}
	struct show show = {.shuffle = true, .entries = entries, .entry_count = LIMIT_ENTRIES};
	struct timeline *longest = timeline_create(&show, 1);
	assert_int_equal(timeline_place(longest, 250 * YEAR + 1), 250);
	assert_int_equal(timeline_change(longest, 0), 0);
	free(longest);
	free(entries);
}

TEST(sync_is_read_inherited_and_printed) {
	assert_false(load(PRESET(""))->sync);
	char *text = printed(load(SHOW(
		"shuffle", "a, b") "schedule = ("
						   "{ days = mon; playlist = ( c ); },"
						   "{ days = tue; playlist = ( d ); playback = { sync = \"off\"; }; } );"));
	const struct show *show = load(text);
	assert_true(show->sync && show->schedule[0].show->sync && !show->schedule[1].show->sync);
	free(text);
	assert_null(try_load("playback = { sync = ntp; };" PRESET(""), (struct show_request){0}));
	assert_reported("clock");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(rounds_are_counted_from_1970),
		cmocka_unit_test(the_place_at_any_time_is_the_one_that_summing_durations_finds),
		cmocka_unit_test(a_shuffle_plays_each_entry_once_a_round_and_repeats_only_what_it_must),
		cmocka_unit_test(a_shuffle_favours_no_pair_and_follows_its_seed),
		cmocka_unit_test(the_longest_playlist_does_not_overflow),
		cmocka_unit_test(sync_is_read_inherited_and_printed),
	};
	int failures = RUN_TESTS(tests);
	free(timeline);
	return failures;
}
