/* The `devices` group, and the built-in profiles, which are files that hold one. */
#include <pthread.h>
#include <string.h>

#include "base/embed.h"
#include "show/controls.h"

#define BUILT_IN_PROFILES "playlists/controllers/"
#define PROFILE_EXAMPLE "mine = { name = \"Teensy\"; controls = ( ... ); };"

static const char *const profile_keys[] = {
	"from", "name", "type", "port", "ignore", "takeover", "controls", "lamps", NULL};

static const struct param type_param = {.name = "type",
	.kind = PARAM_CHOICE,
	.choices = PARAM_CHOICES("any", "keyboard", "mouse", "touch_screen", "gamepad")};
static const struct param port_param = {WHOLE_PARAM(port, 0, 253)};
static const struct param built_in_param = {.name = "built_in", .kind = PARAM_SWITCH};

/* Read once, and kept for as long as the process lives. */
static struct {
	pthread_once_t once;
	struct show show;
	struct devices_config devices;
} built_in = {.once = PTHREAD_ONCE_INIT};

static const struct device_profile *find(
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
	const struct devices_config *devices = &built_in.devices;
	const struct device_profile *profile = find(devices->profiles, devices->profile_count, name);
	if (!profile) {
		const char **names = arena_alloc(reader->scratch, devices->profile_count + 1, sizeof(name));
		for (size_t i = 0; i < devices->profile_count; i++) {
			names[i] = devices->profiles[i].name;
		}
		setting_error(
			reader, setting, "unknown profile \"%s\"; %s", name, value_advice(reader, name, names));
	}
	return profile;
}

static void add(
	struct reader *reader, struct devices_config *devices, struct device_profile profile) {
	devices->profiles =
		arena_grow(reader->show->arena, devices->profiles, devices->profile_count, sizeof(profile));
	devices->profiles[devices->profile_count++] = profile;
}

static void read_match(
	struct reader *reader, const config_setting_t *group, struct device_profile *profile) {
	const config_setting_t *name = config_setting_get_member(group, "name");
	const config_setting_t *ignore = config_setting_get_member(group, "ignore");
	profile->names = name ? read_device_names(reader, name) : profile->names;
	profile->ignored_ports = ignore ? read_device_names(reader, ignore) : profile->ignored_ports;
	double type = profile->type, port = profile->port;
	value_member(reader, group, &type_param, &type);
	value_member(reader, group, &port_param, &port);
	profile->type = (enum device_type)type;
	profile->port = (int)port;
}

static struct device_profile read_profile(struct reader *reader, const config_setting_t *group) {
	value_check_keys(reader, group, profile_keys);
	const config_setting_t *from = config_setting_get_member(group, "from");
	const char *name = value_word(reader, from, "from = \"nanokontrol2\"");
	const struct device_profile *parent = name ? find_built_in(reader, from, name) : NULL;
	struct device_profile profile = parent ? *parent : (struct device_profile){.port = ANY_PORT};
	profile.name = arena_strdup(reader->show->arena, config_setting_name(group));
	read_match(reader, group, &profile);

	double takeover = TAKEOVER_JUMP;
	value_member(reader, group, &takeover_param, &takeover);
	const config_setting_t *controls = config_setting_get_member(group, "controls");
	if (controls) {
		struct binding_rules rules = {.takeover = (enum takeover)takeover};
		profile.bindings = read_bindings(reader, controls, rules, &profile.binding_count);
	} else if (parent && config_setting_get_member(group, takeover_param.name)) {
		struct binding *copies =
			arena_alloc(reader->show->arena, parent->binding_count, sizeof(*copies));
		for (size_t i = 0; i < parent->binding_count; i++) {
			copies[i] = parent->bindings[i];
			copies[i].takeover = binding_slides(&copies[i]) ? (enum takeover)takeover : 0;
		}
		profile.bindings = copies;
	}
	read_leds(reader, config_setting_get_member(group, "lamps"), &profile);
	return profile;
}

static void read_own(
	struct reader *reader, const config_setting_t *setting, struct devices_config *devices) {
	for (unsigned i = 0; i < setting_count(setting); i++) {
		const config_setting_t *member = config_setting_get_elem(setting, i);
		const char *name = config_setting_name(member);
		if (strcmp(name, built_in_param.name) == 0) {
			continue;
		}
		if (config_setting_get_string(member)) {
			find_built_in(reader, member, name);
		} else if (value_is_group(reader, member, PROFILE_EXAMPLE)) {
			add(reader, devices, read_profile(reader, member));
		}
	}
}

/* A unit test reads each file as a playlist would, which shows any mistake. */
static void read_built_in(void) {
	built_in.show.arena = arena_create();
	struct reader reader;
	reader_init(&reader, &built_in.show);
	for (const struct embedded_file *file = embedded_files; file->path; file++) {
		if (strncmp(file->path, BUILT_IN_PROFILES, strlen(BUILT_IN_PROFILES)) != 0) {
			continue;
		}
		const config_setting_t *root = read_embedded(&reader, file->path);
		const config_setting_t *devices = root ? config_setting_get_member(root, "devices") : NULL;
		if (devices) {
			read_own(&reader, devices, &built_in.devices);
		}
	}
	reader_finish(&reader);
}

void read_profiles(
	struct reader *reader, const config_setting_t *setting, struct devices_config *devices) {
	pthread_once(&built_in.once, read_built_in);
	double usual = true;
	if (value_is_group(reader, setting, "devices = { mouse = false; };")) {
		value_member(reader, setting, &built_in_param, &usual);
		read_own(reader, setting, devices);
	} else {
		setting = NULL;
	}
	devices->own_count = devices->profile_count;
	for (size_t i = 0; i < built_in.devices.profile_count; i++) {
		const struct device_profile *profile = &built_in.devices.profiles[i];
		if (find(devices->profiles, devices->own_count, profile->name)) {
			continue;
		}
		double on = usual;
		value_member(
			reader, setting, &(struct param){.name = profile->name, .kind = PARAM_SWITCH}, &on);
		if (on != 0) {
			add(reader, devices, *profile);
		}
	}
}

static void print_profile(FILE *file, const struct device_profile *profile) {
	fprintf(file, "  %s = {\n    type = \"%s\";", profile->name, type_param.choices[profile->type]);
	print_device_names(file, "name", profile->names);
	print_device_names(file, "ignore", profile->ignored_ports);
	if (profile->port != ANY_PORT) {
		fprintf(file, " port = %d;", profile->port);
	}
	fputc('\n', file);
	print_bindings(file, "    ", profile->bindings, profile->binding_count);
	print_leds(file, profile);
	fputs("  };\n", file);
}

void print_profiles(FILE *file, const struct devices_config *devices) {
	if (devices->own_count == 0 && devices->profile_count == built_in.devices.profile_count) {
		return;
	}
	fputs("devices = {\n", file);
	size_t off = 0;
	for (size_t i = 0; i < built_in.devices.profile_count; i++) {
		off += !find(devices->profiles, devices->profile_count, built_in.devices.profiles[i].name);
	}
	/* A line for each profile that is off may not fit in the group, where `built_in` did. */
	bool usual = devices->own_count + off <= LIMIT_GROUP;
	if (!usual) {
		fprintf(file, "  %s = false;\n", built_in_param.name);
	}
	for (size_t i = 0; i < built_in.devices.profile_count; i++) {
		const char *name = built_in.devices.profiles[i].name;
		bool on = find(devices->profiles, devices->profile_count, name) != NULL;
		if (on != usual && !find(devices->profiles, devices->own_count, name)) {
			fprintf(file, "  %s = %s;\n", name, on ? "true" : "false");
		}
	}
	for (size_t i = 0; i < devices->own_count; i++) {
		print_profile(file, &devices->profiles[i]);
	}
	fputs("};\n", file);
}
