/* The `playback` group and the `playlist` list, or what the request plays in their place. */
#include <math.h>

#include "base/clock.h"
#include "show/load.h"
#include "show/value.h"

#define ENTRY_EXAMPLE "\"mycelium\" or { preset = \"mycelium\"; duration = 60; }"
#define PLAYLIST_EXAMPLE "playlist = ( \"mycelium\" );"

const char *const transition_names[] = {
	[TRANSITION_CROSSFADE] = "crossfade",
	[TRANSITION_DISSOLVE] = "dissolve",
	[TRANSITION_BLACK] = "black",
	[TRANSITION_MORPH] = "morph",
	NULL,
};

static const char *const playback_keys[] = {
	"order", "sync", "duration", "fade", "transition", NULL};
static const char *const entry_keys[] = {"preset", "duration", "fade", "transition", NULL};

static const struct param order_param = {
	.name = "order", .kind = PARAM_CHOICE, .choices = PARAM_CHOICES("sequential", "shuffle")};
static const struct param sync_param = {
	.name = "sync", .kind = PARAM_CHOICE, .choices = PARAM_CHOICES("off", "clock")};
static const struct param duration_param = {
	.name = "duration", .unit = "s", .min = 0.01, .max = 366 * 86400, .initial = 120};
static const struct param fade_param = {.name = "fade", .unit = "s", .max = 3600, .initial = 8};
static const struct param transition_param = {
	.name = "transition", .kind = PARAM_CHOICE, .choices = transition_names};

/* `is_entry` is false for `playback`, whose fade may be meant for entries with longer durations. */
static void read_timing(
	struct reader *reader, const config_setting_t *group, bool is_entry, struct timing *timing) {
	bool has_duration = value_member(reader, group, &duration_param, &timing->duration);
	bool bad_duration = !has_duration && config_setting_get_member(group, "duration");
	bool has_fade = value_member(reader, group, &fade_param, &timing->fade);
	value_member(reader, group, &transition_param, &timing->transition);
	if (has_fade && (has_duration || (is_entry && !bad_duration)) &&
		timing->fade > timing->duration) {
		setting_error(reader, config_setting_get_member(group, "fade"),
			"fade = %g is longer than the duration of %g s, which includes it; shorten the fade "
			"or lengthen the duration",
			timing->fade, timing->duration);
	}
}

struct timing read_playback(
	struct reader *reader, const config_setting_t *group, struct timing timing, struct show *show) {
	if (value_is_group(reader, group, "playback = { duration = 120; fade = 8; };")) {
		value_check_keys(reader, group, playback_keys);
		double order = show->shuffle;
		value_member(reader, group, &order_param, &order);
		show->shuffle = order != 0;
		double sync = show->sync;
		value_member(reader, group, &sync_param, &sync);
		show->sync = sync != 0;
		read_timing(reader, group, false, &timing);
	}
	return timing;
}

/* In whole microseconds, which survive being printed as seconds even when they add up to a year. */
static int64_t to_ns(double seconds) {
	return llround(seconds * 1e6) * NS_PER_US;
}

static void append(struct reader *reader, struct preset *preset, struct timing timing,
	struct show_entry **entries, size_t *count) {
	if (!preset) {
		return;
	}
	*entries = arena_grow(reader->show->arena, *entries, *count, sizeof(**entries));
	(*entries)[(*count)++] = (struct show_entry){
		.preset = preset,
		.duration = to_ns(timing.duration),
		.fade = to_ns(timing.fade > timing.duration ? timing.duration / 2 : timing.fade),
		.transition = (enum transition)timing.transition,
	};
}

static void add_entry(
	struct reader *reader, struct preset *preset, struct timing timing, struct show *show) {
	append(reader, preset, timing, &show->entries, &show->entry_count);
}

bool add_guest(struct reader *reader, const char *name, struct location location) {
	struct preset *preset = library_preset(reader, &reader->own, name, location, NULL);
	append(reader, preset, reader->timing, &reader->show->guests, &reader->show->guest_count);
	return preset != NULL;
}

static void read_entry(
	struct reader *reader, const config_setting_t *item, struct timing timing, struct show *show) {
	const config_setting_t *named = item;
	if (config_setting_is_group(item)) {
		bool known_keys = value_check_keys(reader, item, entry_keys);
		read_timing(reader, item, true, &timing);
		named = config_setting_get_member(item, "preset");
		if (!named && known_keys) {
			setting_error(reader, item, "this entry names no preset; write " ENTRY_EXAMPLE);
		}
	}
	const char *name = value_word(reader, named, ENTRY_EXAMPLE);
	if (name) {
		add_entry(reader, library_preset(reader, &reader->own, name, setting_location(named), NULL),
			timing, show);
	}
}

void read_playlist(
	struct reader *reader, const config_setting_t *list, struct timing timing, struct show *show) {
	if (!value_is_list(reader, list, PLAYLIST_EXAMPLE)) {
		return;
	}
	unsigned count = setting_count(list);
	reader->entry_count += count;
	if (count == 0) {
		setting_error(reader, list, "the playlist is empty; write " PLAYLIST_EXAMPLE);
	} else if (reader->entry_count > LIMIT_ENTRIES) {
		setting_error(reader, list, "%zu entries are too many; keep to %d", reader->entry_count,
			LIMIT_ENTRIES);
		return;
	}
	for (unsigned i = 0; i < count; i++) {
		read_entry(reader, config_setting_get_elem(list, i), timing, show);
	}
}

static void add_library(
	struct reader *reader, const struct library *library, struct timing timing) {
	for (size_t i = 0; i < library->preset_count; i++) {
		const config_setting_t *setting = library->presets[i].setting;
		add_entry(reader,
			library_preset(
				reader, library, config_setting_name(setting), setting_location(setting), NULL),
			timing, reader->show);
	}
}

/* Adds each preset of the entries that `seen` does not have yet. */
static const struct preset **add_presets(struct reader *reader, const struct show_entry *entries,
	size_t count, const struct preset **presets, struct names *seen) {
	for (size_t i = 0; i < count; i++) {
		const struct preset *preset = entries[i].preset;
		if (!names_find(seen, preset->name)) {
			presets = arena_grow(
				reader->show->arena, (void *)presets, seen->count, sizeof(const struct preset *));
			presets[seen->count] = preset;
			names_add(seen, reader->scratch, preset->name, preset);
		}
	}
	return presets;
}

void list_presets(struct reader *reader) {
	struct show *show = reader->show;
	struct names all = {0};
	const struct preset **presets =
		add_presets(reader, show->entries, show->entry_count, NULL, &all);
	show->preset_count = all.count;
	for (size_t i = 0; i < show->schedule_count; i++) {
		struct show *programme = (struct show *)show->schedule[i].show;
		struct names own = {0};
		programme->presets =
			add_presets(reader, programme->entries, programme->entry_count, NULL, &own);
		programme->preset_count = own.count;
		presets = add_presets(reader, programme->entries, programme->entry_count, presets, &all);
	}
	presets = add_presets(reader, show->guests, show->guest_count, presets, &all);
	show->presets = show->all_presets = presets;
	show->all_preset_count = all.count;
}

void read_entries(
	struct reader *reader, const config_setting_t *root, const struct show_request *request) {
	struct show *show = reader->show;
	struct timing timing = {duration_param.initial, fade_param.initial, TRANSITION_CROSSFADE};
	timing = read_playback(reader, config_setting_get_member(root, "playback"), timing, show);
	reader->timing = timing;
	const config_setting_t *list = config_setting_get_member(root, "playlist");
	read_playlist(reader, list, timing, show);
	read_schedule(reader, config_setting_get_member(root, "schedule"), timing);

	if (request->preset || request->every_preset) {
		show->entry_count = 0;
		show->schedule_count = 0;
		show->shuffle = false;
	}
	if (request->preset) {
		struct location option = {"--preset", 0};
		add_entry(reader, library_preset(reader, &reader->own, request->preset, option, NULL),
			timing, show);
	} else if (request->every_preset) {
		add_library(reader, &reader->built_in, timing);
		struct saved *saved = request->saved_too ? reader->saved : NULL;
		for (; saved; saved = saved->next) {
			add_library(reader, saved_library(reader, saved->name), timing);
		}
	} else if (!list && !reader->report.partial) {
		setting_error(reader, root, "there is no playlist%s; add " PLAYLIST_EXAMPLE,
			show->schedule_count ? " for the times that schedule leaves out" : "");
	}
}
