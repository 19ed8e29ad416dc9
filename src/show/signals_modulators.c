#include "show/signals_modulators.h"

#include <string.h>

#include "base/maths.h"
#include "show/printer.h"
#include "show/value.h"

#define EXAMPLE "{ source = \"sine\"; target = \"macro.scale\"; }"
#define BEATS_MIN 0.0625
#define BEATS_MAX 4096

static const char *const source_names[] = {"sine", "triangle", "saw", "ramp", "square", "random",
	"walk", "envelope", "beat", "onset", "level", "bass", "mid", "treble", NULL};
static const struct param source_param = {"source", .kind = PARAM_CHOICE, .choices = source_names};
static const char *const keys[] = {"name", "source", "target", "amount", "range", "depth", "rate",
	"beats", "bars", "phase", "attack", "hold", "release", "threshold", "gap", NULL};

/* What a modulator is, which decides the keys that it takes. */
enum trait {
	ANY = 1 << 0,
	MOVES = 1 << 1,
	WAVE = 1 << 2,
	COUNTS = 1 << 3,
	ENVELOPE = 1 << 4,
	FOLLOWER = 1 << 5,
	ONSET = 1 << 6,
};

#define AT(member) offsetof(struct modulator_config, member)

static const struct number {
	const struct param *param;
	size_t offset;
	unsigned traits;
} numbers[] = {
	{&(const struct param){"amount", .min = -1, .max = 1, .initial = 0.25}, AT(amount), MOVES},
	{&modulator_params[MODULATOR_DEPTH], AT(depth), ANY},
	{&modulator_params[MODULATOR_RATE], AT(rate), WAVE},
	{&(const struct param){"beats", .min = BEATS_MIN, .max = BEATS_MAX}, AT(beats), COUNTS},
	{&(const struct param){"phase", .max = 1}, AT(phase), WAVE},
	{&(const struct param){"attack", "s", .max = 300, .initial = 0.02}, AT(attack),
		ENVELOPE | FOLLOWER},
	{&(const struct param){"hold", "s", .max = 300}, AT(hold), ENVELOPE | FOLLOWER},
	{&(const struct param){"release", "s", .min = 0.04, .max = 300, .initial = 0.4}, AT(release),
		ENVELOPE | FOLLOWER},
	{&(const struct param){"threshold", .max = 1}, AT(threshold), ONSET},
	{&(const struct param){"gap", "s", .min = 0.04, .max = 1000, .initial = 0.1}, AT(gap), ONSET},
};

/*
 * What sound does to a show that does not say. Glow and weight change the light, so they hold each
 * peak: between hits that come over three times a second, they have hardly any time to fall.
 */
static const struct {
	const char *target;
	struct modulator_config config;
} reaction[] = {
	{"macro.energy", {"audio_energy", SOURCE_BASS, .amount = 0.4, .attack = 0.02, .release = 0.5}},
	{"macro.glow",
		{"audio_glow", SOURCE_LEVEL, .amount = 0.2, .attack = 0.02, .hold = 0.29, .release = 1.3}},
	{"macro.weight",
		{"audio_weight", SOURCE_MID, .amount = 0.15, .attack = 0.1, .hold = 0.29, .release = 1.2}},
	{"burst", {"audio_burst", SOURCE_ONSET, .threshold = 0.7, .gap = 3.5}},
};

static unsigned traits_of(const struct modulator_config *modulator) {
	enum modulator_source source = modulator->source;
	bool moves = modulator->target.kind != TARGET_ACTION;
	unsigned family = source_is_wave(source) ? WAVE | COUNTS
		: source_is_follower(source)         ? FOLLOWER
		: moves                              ? ENVELOPE
											 : 0;
	return ANY | family | (moves ? MOVES : 0) | (source == SOURCE_BEAT ? COUNTS : 0) |
		(source == SOURCE_ONSET ? ONSET : 0);
}

/* The member, unless it is missing or this modulator has no use for it. */
static const config_setting_t *member_for(struct reader *reader, const config_setting_t *group,
	const struct modulator_config *modulator, const char *key, unsigned traits) {
	const config_setting_t *member = config_setting_get_member(group, key);
	if (member && !(traits_of(modulator) & traits)) {
		setting_error(reader, member, "%s does not apply to source \"%s\"%s; remove it", key,
			source_names[modulator->source],
			modulator->target.kind == TARGET_ACTION ? " firing an action" : "");
		return NULL;
	}
	return member;
}

static void refuse_both(
	struct reader *reader, const config_setting_t *group, const char *one, const char *other) {
	const config_setting_t *member = config_setting_get_member(group, other);
	if (member && config_setting_get_member(group, one)) {
		setting_error(reader, member, "a modulator cannot have both %s and %s; remove one of them",
			one, other);
	}
}

static void read_numbers(struct reader *reader, const config_setting_t *group, int beats_a_bar,
	struct modulator_config *modulator) {
	for (const struct number *number = numbers; number < numbers + COUNT_OF(numbers); number++) {
		double value = number->param->initial;
		value_number(reader,
			member_for(reader, group, modulator, number->param->name, number->traits),
			number->param, &value);
		memcpy((char *)modulator + number->offset, &value, sizeof(value));
	}
	const struct param bars_param = {"bars", .min = BEATS_MIN, .max = 128};
	double bars;
	if (value_number(
			reader, member_for(reader, group, modulator, "bars", COUNTS), &bars_param, &bars)) {
		modulator->beats = bars * beats_a_bar;
	}
	if (modulator->source == SOURCE_BEAT && modulator->beats == 0) {
		modulator->beats = 1;
	}
	modulator->ranged = value_range(reader, member_for(reader, group, modulator, "range", MOVES),
		modulator->target.param, &modulator->from, &modulator->to);
	refuse_both(reader, group, "amount", "range");
	refuse_both(reader, group, "rate", "beats");
	refuse_both(reader, group, "rate", "bars");
	refuse_both(reader, group, "beats", "bars");
}

static void read_name(struct reader *reader, const config_setting_t *setting,
	const struct signals_config *signals, struct modulator_config *modulator) {
	const char *name = value_word(reader, setting, "name = \"breath\"");
	if (!name) {
		return;
	}
	struct target_ref target;
	if (!target_find(
			arena_printf(reader->scratch, "mod.%s.rate", value_lower(reader, name)), &target)) {
		setting_error(reader, setting,
			"a modulator cannot be named \"%s\"; write a letter, then up to %d letters, digits, _ "
			"or -",
			name, LIMIT_NAME - 1);
	} else if (signals_find(signals, target.name)) {
		setting_error(reader, setting, "two modulators are named \"%s\"; rename one", name);
	} else {
		memcpy(modulator->name, target.name, sizeof(modulator->name));
	}
}

static bool check_action(struct reader *reader, const config_setting_t *setting,
	const struct modulator_config *modulator) {
	char name[TARGET_NAME_MAX];
	const struct target_ref *target = &modulator->target;
	target_name(target, name);
	if (source_is_wave(modulator->source) || source_is_follower(modulator->source)) {
		setting_error(reader, setting,
			"%s is an action, which source \"%s\" cannot fire; write source = \"beat\" or "
			"\"onset\"",
			name, source_names[modulator->source]);
	} else if (target->index == ACTION_QUIT || target->index == ACTION_SAVE ||
		target->index == ACTION_TAP || target->index == ACTION_ALIGN) {
		setting_error(reader, setting, "a modulator cannot fire %s; bind a control to it", name);
	} else if ((target->index == ACTION_ENTRY || target->index == ACTION_CUE) && !target->number) {
		setting_error(reader, setting, "%s needs a number here; write \"%s.1\"", name, name);
	} else {
		return true;
	}
	return false;
}

/* A modulator that is wrong keeps its name, so that what refers to it is not reported too. */
static void read_modulator(struct reader *reader, const config_setting_t *group,
	const struct signals_config *signals, struct modulator_config *modulator) {
	if (!value_is_group(reader, group, EXAMPLE)) {
		return;
	}
	bool known = value_check_keys(reader, group, keys);
	read_name(reader, config_setting_get_member(group, "name"), signals, modulator);
	const config_setting_t *source = config_setting_get_member(group, "source");
	const config_setting_t *target = config_setting_get_member(group, "target");
	if (known && (!source || !target)) {
		setting_error(reader, group, "this modulator has no %s; write " EXAMPLE,
			source ? "target" : "source");
	}
	double index = 0;
	bool valid = value_number(reader, source, &source_param, &index);
	modulator->source = (enum modulator_source)index;
	struct target_ref found;
	if (!read_target(reader, target, &found) || !valid) {
		return;
	}
	modulator->target = found;
	if (found.kind != TARGET_ACTION || check_action(reader, target, modulator)) {
		read_numbers(reader, group, signals->tempo.beats_a_bar, modulator);
	}
	if (known && modulator->source == SOURCE_ENVELOPE &&
		!config_setting_get_member(group, "name")) {
		setting_error(reader, group,
			"nothing can trigger an envelope that has no name; add name = \"swell\", or write "
			"source = \"beat\" or \"onset\"");
	}
}

static void check_reference(struct reader *reader, const config_setting_t *group,
	const struct signals_config *signals, const struct target_ref *target) {
	bool triggers = target->kind == TARGET_ACTION && target->index == ACTION_TRIGGER;
	if (!triggers && target->kind != TARGET_MODULATOR) {
		return;
	}
	const config_setting_t *setting = config_setting_get_member(group, "target");
	const struct modulator_config *other = signals_find(signals, target->name);
	if (!other) {
		setting_error(reader, setting, "no modulator is named \"%s\"; give one name = \"%s\"",
			target->name, target->name);
	} else if (triggers && other->target.kind == TARGET_ACTION) {
		/* This rules out a ring of triggers. */
		setting_error(reader, setting,
			"modulator \"%s\" fires an action itself; make that action the target", target->name);
	}
}

static void add_reaction(struct signals_config *signals) {
	for (size_t i = 0; i < signals->written_count; i++) {
		enum modulator_source source = signals->modulators[i].source;
		if (source == SOURCE_ONSET || source_is_follower(source)) {
			return;
		}
	}
	for (size_t i = 0; i < COUNT_OF(reaction); i++) {
		struct modulator_config modulator = reaction[i].config;
		modulator.depth = 1;
		if (!signals_find(signals, modulator.name) &&
			target_find(reaction[i].target, &modulator.target)) {
			signals->modulators[signals->modulator_count++] = modulator;
		}
	}
}

void read_modulators(
	struct reader *reader, const config_setting_t *list, struct signals_config *signals) {
	unsigned count =
		value_is_list(reader, list, "modulators = ( " EXAMPLE " );") ? setting_count(list) : 0;
	if (count > LIMIT_MODULATORS) {
		setting_error(reader, list, "there are %u modulators; keep to %d", count, LIMIT_MODULATORS);
		count = 0;
	}
	signals->modulators =
		arena_alloc(reader->show->arena, count + COUNT_OF(reaction), sizeof(*signals->modulators));
	for (unsigned i = 0; i < count; i++) {
		read_modulator(reader, config_setting_get_elem(list, i), signals, &signals->modulators[i]);
		signals->written_count = ++signals->modulator_count;
	}
	if (signals->react) {
		add_reaction(signals);
	}
	for (unsigned i = 0; i < count; i++) {
		check_reference(
			reader, config_setting_get_elem(list, i), signals, &signals->modulators[i].target);
	}
}

static void print_modulator(FILE *file, const struct modulator_config *modulator) {
	char name[TARGET_NAME_MAX];
	fputs("  {", file);
	if (*modulator->name) {
		fprintf(file, " name = \"%s\";", modulator->name);
	}
	fprintf(file, " source = \"%s\"; target = \"%s\";", source_names[modulator->source],
		target_name(&modulator->target, name));
	if (modulator->ranged) {
		fputs(" range = ", file);
		print_range(file, modulator->target.param, modulator->from, modulator->to);
		fputc(';', file);
	}
	for (const struct number *number = numbers; number < numbers + COUNT_OF(numbers); number++) {
		bool replaced = (number->offset == AT(amount) && modulator->ranged) ||
			number->offset == (modulator->beats > 0 ? AT(rate) : AT(beats));
		if ((traits_of(modulator) & number->traits) && !replaced) {
			double value;
			memcpy(&value, (const char *)modulator + number->offset, sizeof(value));
			fprintf(file, " %s = ", number->param->name);
			print_number(file, value);
			fputc(';', file);
		}
	}
	fputs(" }", file);
}

void print_modulators(FILE *file, const struct signals_config *signals) {
	for (size_t i = 0; i < signals->written_count; i++) {
		fputs(i == 0 ? "modulators = (\n" : ",\n", file);
		print_modulator(file, &signals->modulators[i]);
	}
	fputs(signals->written_count > 0 ? "\n);\n" : "", file);
}
