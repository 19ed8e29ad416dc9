/* The `tempo` and `audio` groups. */
#include <string.h>

#include "show/printer.h"
#include "show/signals_modulators.h"
#include "show/value.h"

static const char *const grid_names[] = {"free", "beat", "bar", "phrase", NULL};
static const char *const tempo_keys[] = {
	"bpm", "beats_a_bar", "changes", "bursts", "midi_clock", NULL};
static const char *const audio_keys[] = {"device", "react", NULL};

static double member_or(
	struct reader *reader, const config_setting_t *group, struct param param, double value) {
	value_member(reader, group, &param, &value);
	return value;
}

static enum grid read_grid(struct reader *reader, const config_setting_t *group, const char *key) {
	struct param param = {key, .kind = PARAM_CHOICE, .choices = grid_names};
	return (enum grid)member_or(reader, group, param, GRID_FREE);
}

static bool read_switch(struct reader *reader, const config_setting_t *group, const char *key) {
	return member_or(reader, group, (struct param){key, .kind = PARAM_SWITCH}, 1) != 0;
}

/* NULL unless it is there, and is a group. */
static const config_setting_t *checked_group(struct reader *reader, const config_setting_t *group,
	const char *example, const char *const *keys) {
	if (!value_is_group(reader, group, example)) {
		return NULL;
	}
	value_check_keys(reader, group, keys);
	return group;
}

static struct tempo_config read_tempo(struct reader *reader, const config_setting_t *setting) {
	static const struct param bar = {"beats_a_bar", .kind = PARAM_INTEGER, .min = 1, .max = 32};
	const config_setting_t *group =
		checked_group(reader, setting, "tempo = { bpm = 120; };", tempo_keys);
	struct param bpm = master_params[MASTER_TEMPO];
	bpm.name = "bpm";
	struct tempo_config tempo = {.bpm = member_or(reader, group, bpm, bpm.initial)};
	tempo.beats_a_bar = (int)member_or(reader, group, bar, 4);
	tempo.changes = read_grid(reader, group, "changes");
	tempo.bursts = read_grid(reader, group, "bursts");
	tempo.midi_clock = read_switch(reader, group, "midi_clock");
	return tempo;
}

static void read_audio(
	struct reader *reader, const config_setting_t *setting, struct signals_config *signals) {
	const config_setting_t *group =
		checked_group(reader, setting, "audio = { device = \"default\"; };", audio_keys);
	signals->react = read_switch(reader, group, "react");
	if (!group) {
		return;
	}
	const config_setting_t *member = config_setting_get_member(group, "device");
	const char *device = value_word(reader, member, "device = \"hw:1\"");
	if (device && !*device) {
		setting_error(
			reader, member, "device is empty; write \"default\", or a name from `arecord -L`");
	}
	signals->device = arena_strdup(reader->show->arena, device ? device : "default");
}

void read_signals(struct reader *reader, const config_setting_t *root) {
	struct signals_config *signals = arena_alloc(reader->show->arena, 1, sizeof(*signals));
	reader->show->signals = signals;
	signals->tempo = read_tempo(reader, config_setting_get_member(root, "tempo"));
	read_audio(reader, config_setting_get_member(root, "audio"), signals);
	read_modulators(reader, config_setting_get_member(root, "modulators"), signals);
}

const struct modulator_config *signals_find(
	const struct signals_config *signals, const char *name) {
	for (size_t i = 0; *name && i < signals->modulator_count; i++) {
		if (strcmp(signals->modulators[i].name, name) == 0) {
			return &signals->modulators[i];
		}
	}
	return NULL;
}

void print_signals(FILE *file, const struct show *show) {
	const struct signals_config *signals = show->signals;
	const struct tempo_config *tempo = &signals->tempo;
	fputs("tempo = { bpm = ", file);
	print_number(file, tempo->bpm);
	fprintf(file, "; beats_a_bar = %d; changes = \"%s\"; bursts = \"%s\"; midi_clock = %s; };\n",
		tempo->beats_a_bar, grid_names[tempo->changes], grid_names[tempo->bursts],
		tempo->midi_clock ? "true" : "false");
	if (signals->device) {
		fputs("audio = { device = ", file);
		print_string(file, signals->device);
		fprintf(file, "; react = %s; };\n", signals->react ? "true" : "false");
	}
	print_modulators(file, signals);
}
