/* Private to show/: what `controls`, `devices` and the learned bindings have in common. */
#pragma once

#include "show/devices.h"
#include "show/printer.h"
#include "show/value.h"

#define WHOLE_PARAM(id, low, high) .name = #id, .kind = PARAM_INTEGER, .min = (low), .max = (high)

/* source.c */
bool read_midi_source(
	struct reader *reader, const config_setting_t *group, struct control_source *source);
/* The `midi` or `evdev` of a group. With `quiet`, having neither has been explained already. */
bool read_source(struct reader *reader, const config_setting_t *group, bool quiet,
	struct control_source *source);
/* How many controls in a row the group's `count` makes of `first`. At least 1. */
int read_count(
	struct reader *reader, const config_setting_t *group, const struct control_source *first);
void print_midi_source(FILE *file, const struct control_source *source);
void print_source(FILE *file, const struct control_source *source);

/* controls.c */
extern const struct param takeover_param;

struct binding_rules {
	enum takeover takeover; /* for those that name none */
	bool on_trust; /* the names of presets and modulators are not looked up */
};

/* Returns how many controls in a row the group stands for; 0 after a mistake. */
int read_binding(struct reader *reader, const config_setting_t *group, struct binding_rules rules,
	struct binding *binding);
/* Moves on to the next control and target of such a row. */
void binding_next_in_row(struct binding *binding);
/* Leaves out those with a mistake. `list` may be NULL. */
struct binding *read_bindings(
	struct reader *reader, const config_setting_t *list, struct binding_rules rules, size_t *count);
void print_binding(FILE *file, const struct binding *binding);
void print_bindings(FILE *file, const char *indent, const struct binding *bindings, size_t count);
/* Part of a device's name, kept in the show. */
const char *read_device_name(struct reader *reader, const config_setting_t *setting);

/* profile.c, visitors.c. `setting` may be NULL. */
void read_profiles(
	struct reader *reader, const config_setting_t *setting, struct devices_config *devices);
void print_profiles(FILE *file, const struct devices_config *devices);
void read_visitors(
	struct reader *reader, const config_setting_t *setting, struct devices_config *devices);
void print_visitors(FILE *file, const struct show *show);
/* One name or a list of them. */
struct device_names read_device_names(struct reader *reader, const config_setting_t *setting);
void print_device_names(FILE *file, const char *key, struct device_names names);

/* learned.c */
extern const char *const learned_keys[];

/* LEDs.c */
void read_leds(struct reader *reader, const config_setting_t *list, struct device_profile *profile);
void print_leds(FILE *file, const struct device_profile *profile);
