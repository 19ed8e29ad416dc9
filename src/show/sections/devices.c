/* The `devices` group. The built-in profiles are files that each hold such a group. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "show/load_state.h"
#include "show/sections/sections.h"

#define BUILT_IN_PROFILES "playlists/controllers/"

struct devices_settings {
	bool built_in;
	struct devices_config *devices;
};

/* The built-in profiles are read once, and kept for as long as the process lives. */
static struct devices_config built_in;
static struct arena *built_in_arena;
static pthread_once_t built_in_once = PTHREAD_ONCE_INIT;

static const struct device_profile *find_profile(
	const struct device_profile *profiles, size_t count, const char *name) {
	for (size_t i = 0; i < count; i++) {
		if (strcasecmp(profiles[i].name, name) == 0) {
			return &profiles[i];
		}
	}
	return NULL;
}

static const struct device_profile *find_built_in(
	struct reader *reader, const config_setting_t *setting, const char *name) {
	const struct device_profile *profile =
		find_profile(built_in.profiles, built_in.profile_count, name);
	if (!profile) {
		const char **names = arena_alloc(reader->scratch, built_in.profile_count + 1, sizeof(name));
		for (size_t i = 0; i < built_in.profile_count; i++) {
			names[i] = built_in.profiles[i].name;
		}
		setting_error(
			reader, setting, "unknown profile \"%s\"; %s", name, value_advice(reader, name, names));
	}
	return profile;
}

static void add_profile(
	struct reader *reader, struct devices_config *devices, struct device_profile profile) {
	devices->profiles =
		arena_grow(reader->arena, devices->profiles, devices->profile_count, sizeof(profile));
	devices->profiles[devices->profile_count++] = profile;
}

/* A member is a profile of the playlist's own, or a switch for a built-in one. */
static void read_member(struct reader *reader, const config_setting_t *setting, void *field) {
	struct devices_settings *settings = field;
	if (setting_string(setting)) {
		find_built_in(reader, setting, config_setting_name(setting));
	} else if (section_is_group(reader, &device_profile_section, setting)) {
		const config_setting_t *from = setting_member(setting, "from");
		const char *name = value_word(reader, from, "from = \"nanokontrol2\"");
		const struct device_profile *parent = name ? find_built_in(reader, from, name) : NULL;
		struct device_profile profile =
			parent ? *parent : (struct device_profile){.port = ANY_PORT};
		profile.name = arena_strdup(reader->arena, config_setting_name(setting));
		profile.takeover = TAKEOVER_JUMP;
		section_read(reader, &device_profile_section, setting, &profile);
		add_profile(reader, settings->devices, profile);
	}
}

static bool is_on(const struct devices_config *devices, const char *name) {
	return find_profile(devices->profiles, devices->profile_count, name) != NULL;
}

static void print_members(struct printer *printer, const void *field) {
	const struct devices_settings *settings = field;
	const struct devices_config *devices = settings->devices;
	for (size_t i = 0; i < built_in.profile_count; i++) {
		const char *name = built_in.profiles[i].name;
		bool on = is_on(devices, name);
		if (on != settings->built_in &&
			!find_profile(devices->profiles, devices->own_count, name)) {
			print_switch(printer_key(printer, name), on);
		}
	}
	for (size_t i = 0; i < devices->own_count; i++) {
		section_print(printer_key(printer, devices->profiles[i].name), &device_profile_section,
			&devices->profiles[i]);
	}
}

static const struct setting_spec specs[] = {
	{"built_in", SETTING_SWITCH, "Whether the built-in profiles that are not named here are on.",
		FIELD(struct devices_settings, built_in), .initial = true, .omit_initial = true},
	{"NAME", SETTING_ANY_KEY,
		"A profile of your own, or `true` or `false` for the built-in profile of that name.",
		.section = &device_profile_section, .read = read_member, .print = print_members},
};

static void free_built_in(void) {
	arena_destroy(built_in_arena);
}

/* Mistakes are not reported here. A unit test finds them, by reading each file as a playlist. */
static void read_built_in(void) {
	struct load_state state = {0};
	struct reader reader;
	built_in_arena = arena_create();
	reader_init(&reader, built_in_arena, &state);
	for (const struct embedded_file *file = embedded_files; file->path; file++) {
		if (strncmp(file->path, BUILT_IN_PROFILES, strlen(BUILT_IN_PROFILES)) == 0) {
			const config_setting_t *root =
				reader_parse(&reader, reader_tokenise_embedded(&reader, file->path));
			section_read(&reader, &devices_section, setting_member(root, "devices"),
				&(struct devices_settings){.devices = &built_in});
		}
	}
	reader_finish(&reader);
	atexit(free_built_in);
}

static void read_devices(struct reader *reader, const config_setting_t *setting, void *field) {
	struct devices_config *devices = field;
	pthread_once(&built_in_once, read_built_in);
	struct devices_settings settings = {.devices = devices};
	section_set_defaults(&devices_section, &settings);
	section_read(reader, &devices_section, setting, &settings);

	devices->own_count = devices->profile_count;
	for (size_t i = 0; i < built_in.profile_count; i++) {
		const char *name = built_in.profiles[i].name;
		if (is_on(devices, name)) {
			continue;
		}
		double on = settings.built_in;
		value_number(reader, setting_member(setting, name),
			&(struct param){name, .kind = PARAM_SWITCH}, &on);
		if (on != 0) {
			add_profile(reader, devices, built_in.profiles[i]);
		}
	}
}

static void print_devices(struct printer *printer, const void *field) {
	struct devices_config devices = *(const struct devices_config *)field;
	size_t lines = devices.own_count;
	for (size_t i = 0; i < built_in.profile_count; i++) {
		lines += !is_on(&devices, built_in.profiles[i].name);
	}
	/* A line for each profile that is off may not fit in the group, where `built_in` did. */
	struct devices_settings settings = {.built_in = lines <= LIMIT_GROUP, .devices = &devices};
	if (lines > 0) {
		section_print(printer, &devices_section, &settings);
	}
}

const struct section devices_section = {
	.path = "devices",
	.help = "Adds profiles for controllers, and turns the built-in ones on or off.",
	.example = "devices = { mouse = false; };",
	SPECS(specs),
	.read = read_devices,
	.print = print_devices,
};
