#include "player/governor.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/maths.h"
#include "gpu/quality.h"

/* The share of a frame that a crossfade is sized to take, and how much dearer its last pass is. */
#define FADE_SHARE 0.8
#define FADE_LAST_PASS 1.5
/* Where the last pass alone fills the frame, a preset still gets this much of that time. */
#define LEAST_BESIDE_LAST_PASS 0.4
/* A calibration sees a preset at its birth, before its agents have crowded together. */
#define CALIBRATION_CAUTION 1.3
/* A preset's frame is taken to be at least this many times as long as its step. */
#define FRAME_OVER_STEP 1.2

/* A rate is out of reach if it affords less power than this, or this share of the next's. */
#define POWER_FLOOR 0.5
#define SLOWER_RATE_SHARE 0.25
#define RATE_MIN 24.0
/* To go back up, a rate must be within reach by this margin, and its frames this full at most. */
#define RETURN_MARGIN 1.3
#define RETURN_SHARE 0.8
/* This many readings in a row that fill so much of a frame mean that frames are being missed. */
#define LATE_READINGS 2
#define LATE_SHARE 0.95

/* How far the right power must be from the last before a load uses it, and before a resize does. */
#define SHRINK_BAND 1.1
#define GROW_BAND 1.25
#define RESIZE_SHRINK_BAND 1.3
#define RESIZE_GROW_BAND 2.0
/* Cost rises faster than size once caches overflow, so a preset grows by this share less. */
#define GROW_CAUTION 0.1
/* How long the preset must still have to play, for a resize. */
#define RESIZE_SHRINK_TIME (15 * NS_PER_SECOND)
#define RESIZE_GROW_TIME (120 * NS_PER_SECOND)

#define WINDOW_TIME NS_PER_SECOND
#define WINDOW_MIN 5
#define WINDOW_QUANTILE 0.9
#define READINGS_MIN 3
/* A spell is long enough for a tree to reach its full cost. A short one counts for less. */
#define SPELL_TIME (180 * NS_PER_SECOND)
#define SPELL_TRUSTED (60 * NS_PER_SECOND)

/* The share of a surprise that is put down to the GPU: of a known preset, and of a new one. */
#define BLAME_KNOWN 0.85
#define BLAME_NEW 0.4
#define BLAME_NEW_MAX 1.3
#define SLOWNESS_MIN 0.125
#define SLOWNESS_MAX 16.0
/* However slow the last pass is thought to be, this much of a frame's time is the preset's. */
#define PRESET_SHARE_MIN 0.1

/* Giving up within the probation after a try multiplies the next wait. */
#define BACKOFF_FIRST (10 * NS_PER_SECOND)
#define BACKOFF_FACTOR 4
#define BACKOFF_MAX (NS_PER_SECOND * 3600 * 6)
#define PROBATION (NS_PER_SECOND * 3600)

static void back_off(struct backoff *backoff, int64_t now) {
	if (backoff->tried > 0) {
		int64_t longer = backoff->wait * BACKOFF_FACTOR;
		longer = longer < BACKOFF_MAX ? longer : BACKOFF_MAX;
		backoff->wait = now - backoff->tried < PROBATION ? longer : BACKOFF_FIRST;
		backoff->tried = 0;
	}
}

void governor_init(struct governor *governor) {
	*governor = (struct governor){
		.memory.slowness = 1,
		.stride = 1,
		.aim = 1,
		.stride_backoff.wait = BACKOFF_FIRST,
		.aim_backoff.wait = BACKOFF_FIRST,
		.growth_backoff.wait = BACKOFF_FIRST,
	};
}

static int stride_max(const struct governor *governor) {
	return (int)fmax(1, floor(1 / (RATE_MIN * ns_to_seconds(governor->period)) + 0.01));
}

static double frame_time(const struct governor *governor, int stride) {
	return (double)governor->period * stride;
}

/* A longer frame has more steps in it, but still one drawing. Steps are about half the work. */
static double stretch(const struct governor *governor, int stride) {
	return sqrt(fmax(1, frame_time(governor, stride) * 60 / NS_PER_SECOND));
}

static double last_pass(const struct governor *governor) {
	return governor->memory.pixel_cost * governor->pixels;
}

/* The power at which two presets of this cost fit a frame. It may be 0 or less. */
static double affordable(const struct governor *governor, double cost, int stride) {
	double room = FADE_SHARE * frame_time(governor, stride) / governor->memory.slowness;
	return (room - FADE_LAST_PASS * last_pass(governor)) / (2 * cost * stretch(governor, stride));
}

static bool within_reach(
	const struct governor *governor, double cost, double saturated, int stride, double margin) {
	double slower = fmin(affordable(governor, cost, stride + 1), saturated);
	double needed = fmax(fmin(POWER_FLOOR, saturated), SLOWER_RATE_SHARE * slower);
	return stride >= stride_max(governor) || affordable(governor, cost, stride) >= margin * needed;
}

/* When all places are taken, a new preset shares one, by its name. */
static struct preset_cost *record_of(struct governor *governor, const char *name) {
	struct preset_cost *records = governor->memory.presets;
	size_t i = 0;
	for (; i < GOVERNOR_PRESETS_MAX && records[i].name[0]; i++) {
		if (strncmp(records[i].name, name, GOVERNOR_NAME_MAX - 1) == 0) {
			return &records[i];
		}
	}
	if (i == GOVERNOR_PRESETS_MAX) {
		for (const char *letter = name; *letter; letter++) {
			i = random_bits(i, (unsigned char)*letter) % GOVERNOR_PRESETS_MAX;
		}
		i = &records[i] == governor->spell.record ? (i + 1) % GOVERNOR_PRESETS_MAX : i;
	}
	records[i] = (struct preset_cost){0};
	snprintf(records[i].name, sizeof(records[i].name), "%s", name);
	return &records[i];
}

static double cost_of(
	const struct governor *governor, const struct preset_cost *record, int system) {
	double usual = governor->memory.system_costs[system];
	double guessed = FADE_SHARE / 2 * NS_PER_SECOND / 60 / governor->guessed_power;
	return record->cost > 0 ? record->cost : usual > 0 ? usual : guessed;
}

double governor_expect(struct governor *governor, const struct governed *preset) {
	double cost = fmax(
		record_of(governor, preset->name)->cost, governor->memory.system_costs[preset->system]);
	return governor->memory.slowness * cost * preset->power;
}

static double right_power(const struct governor *governor, double cost, double saturated) {
	double least = LEAST_BESIDE_LAST_PASS * last_pass(governor) / cost;
	double power = affordable(governor, cost, governor->aim);
	power = governor->aim < stride_max(governor) ? power : fmax(power, least);
	return fmin(clamp(power, POWER_MIN, POWER_MAX), saturated);
}

/* Lowers the rate that presets are sized for, until this one is within reach. */
static bool lower_aim(struct governor *governor, double cost, double saturated) {
	int before = governor->aim;
	while (!within_reach(governor, cost, saturated, governor->aim, 1)) {
		governor->aim++;
	}
	return governor->aim > before;
}

double governor_power(struct governor *governor, const struct governed *preset) {
	struct preset_cost *record = record_of(governor, preset->name);
	double cost = cost_of(governor, record, preset->system);
	if (governor->now == 0) {
		lower_aim(governor, cost, preset->saturated);
		governor->stride = governor->aim;
	}
	/* One that is out of reach is loaded as it will be played, once that has been measured. */
	double power = fmax(right_power(governor, cost, preset->saturated),
		governor->aim < stride_max(governor) ? fmin(POWER_FLOOR, preset->saturated) : 0);
	if (record->power == 0 || power < record->power / SHRINK_BAND ||
		record->power > preset->saturated) {
		record->power = power;
	} else if (power > record->power * GROW_BAND) {
		record->power =
			power < preset->saturated ? power * pow(record->power / power, GROW_CAUTION) : power;
	}
	return record->power;
}

/* Corrects the model by the spell's peak. Good news counts only as far as it is `trusted`. */
static void learn(struct governor *governor, double trusted) {
	const struct spell *spell = &governor->spell;
	double load = spell->preset.power * stretch(governor, governor->stride);
	double expected = spell->slowness * (last_pass(governor) + spell->cost * load);
	double surprise = spell->peak / expected;
	surprise = surprise < 1 ? pow(surprise, trusted) : surprise;

	/* A GPU with little to do lowers its clock, and then says little of what it could do. */
	double busy = fmin(
		1, 4 * fmax(spell->peak, expected) / (FADE_SHARE * frame_time(governor, governor->stride)));
	double blame = pow(surprise, busy * (spell->first ? BLAME_NEW : BLAME_KNOWN));
	blame = spell->first ? clamp(blame, 1 / BLAME_NEW_MAX, BLAME_NEW_MAX) : blame;
	governor->memory.slowness = clamp(spell->slowness * blame, SLOWNESS_MIN, SLOWNESS_MAX);

	double whole = expected * surprise / governor->memory.slowness;
	spell->record->cost = fmax(whole - last_pass(governor), PRESET_SHARE_MIN * whole) / load;
}

static bool is_measured(const struct spell *spell) {
	return spell->record && spell->peak > 0;
}

static void end_spell(struct governor *governor) {
	struct spell *spell = &governor->spell;
	if (is_measured(spell)) {
		int64_t length = governor->now - spell->start;
		/* A fresh copy may never get as far as what made the last one too slow. */
		bool partial = governor->resizing || (spell->is_copy && length < SPELL_TIME);
		learn(governor, partial ? 0 : pow(fmin(1, (double)length / SPELL_TRUSTED), 2));
		spell->record->played |= !partial;
		double *usual = &governor->memory.system_costs[spell->preset.system];
		if (spell->first) {
			*usual = *usual > 0 ? sqrt(*usual * spell->record->cost) : spell->record->cost;
		}
	}
	*spell = (struct spell){0};
}

static void restart_window(struct governor *governor) {
	governor->window_count = 0;
	governor->window_start = governor->now;
}

static void follow_spell(struct governor *governor, const struct governor_frame *frame) {
	struct spell *spell = &governor->spell;
	const struct governed *preset = &frame->preset;
	bool wanted = preset->name && !frame->mixed;
	bool same = wanted && spell->record && spell->preset.power == preset->power &&
		strncmp(spell->record->name, preset->name, GOVERNOR_NAME_MAX - 1) == 0;
	if (same ? governor->now - spell->start < SPELL_TIME : !wanted && !spell->record) {
		return;
	}
	end_spell(governor);
	if (wanted) {
		struct preset_cost *record = record_of(governor, preset->name);
		*spell = (struct spell){
			.preset = *preset,
			.record = record,
			.start = governor->now,
			.slowness = governor->memory.slowness,
			.cost = cost_of(governor, record, preset->system),
			.first = !record->played,
			.is_copy = governor->resizing,
		};
		governor->resizing = false;
		spell->preset.name = record->name;
	}
	restart_window(governor);
}

/* Whether two values are within a few percent. */
static bool alike(double a, double b) {
	return fabs(a - b) <= 0.05 * fmax(a, b);
}

/* The display has changed, or how much of it is drawn. */
static void follow_display(struct governor *governor, int64_t period, double pixels) {
	bool same_rate = alike((double)period, (double)governor->period);
	if (!same_rate || !alike(pixels, governor->pixels)) {
		end_spell(governor);
		restart_window(governor);
		governor->period = period;
		governor->pixels = pixels;
	}
	if (!same_rate) {
		governor->stride = governor->aim = 1;
	}
}

void governor_meet(struct governor *governor, const char *gpu, double guessed_power, int64_t period,
	double pixels) {
	if (strncmp(governor->memory.gpu, gpu, sizeof(governor->memory.gpu) - 1) != 0) {
		governor_init(governor);
		snprintf(governor->memory.gpu, sizeof(governor->memory.gpu), "%s", gpu);
	}
	governor->guessed_power = guessed_power;
	follow_display(governor, period, pixels);
}

void governor_calibrate(struct governor *governor, int system, double power, double work) {
	governor->memory.system_costs[system] =
		CALIBRATION_CAUTION * work / (power * governor->memory.slowness);
}

void governor_calibrate_last_pass(struct governor *governor, double pixels, double work) {
	governor->memory.pixel_cost = work / (pixels * governor->memory.slowness);
}

void governor_preview(struct governor *governor, const struct governed *preset, double step) {
	struct preset_cost *record = record_of(governor, preset->name);
	double least = FRAME_OVER_STEP * step / (preset->power * governor->memory.slowness);
	if (!record->played && record != governor->spell.record &&
		least > cost_of(governor, record, preset->system)) {
		record->cost = least;
	}
}

/* By insertion, since qsort may allocate. */
static double quantile(float *values, int count, double share) {
	for (int i = 1; i < count; i++) {
		float value = values[i];
		int j = i;
		for (; j > 0 && values[j - 1] > value; j--) {
			values[j] = values[j - 1];
		}
		values[j] = value;
	}
	return values[(int)(share * (count - 1))];
}

/* The median of the last few readings, so that a disturbance of a second or two changes nothing. */
static void add_reading(struct governor *governor) {
	struct spell *spell = &governor->spell;
	spell->readings[spell->reading_count++ % GOVERNOR_READINGS] = (float)governor->reading;
	if (spell->reading_count >= READINGS_MIN) {
		float sorted[GOVERNOR_READINGS];
		memcpy(sorted, spell->readings, sizeof(sorted));
		int count = (int)fmin(spell->reading_count, GOVERNOR_READINGS);
		spell->peak = fmax(spell->peak, quantile(sorted, count, 0.5));
		learn(governor, 0);
	}
}

static void set_stride(struct governor *governor, int stride) {
	if (stride != governor->stride) {
		end_spell(governor);
		governor->stride = stride;
	}
	governor->late_readings = 0;
	governor->strained = governor->now;
}

/* Whether the next step back towards the full rate would hold, as things are now. */
static bool has_room(const struct governor *governor) {
	const struct spell *spell = &governor->spell;
	int stride = governor->stride;
	if (stride > governor->aim) {
		double work = governor->reading * stretch(governor, stride - 1) / stretch(governor, stride);
		return work <= RETURN_SHARE * frame_time(governor, stride - 1);
	}
	return stride > 1 &&
		(!is_measured(spell) ||
			within_reach(
				governor, spell->record->cost, spell->preset.saturated, stride - 1, RETURN_MARGIN));
}

static void choose_rate(struct governor *governor) {
	const struct spell *spell = &governor->spell;
	bool late = governor->reading > LATE_SHARE * frame_time(governor, governor->stride);
	governor->late_readings = late ? governor->late_readings + 1 : 0;
	bool missing =
		governor->late_readings >= LATE_READINGS && governor->stride < stride_max(governor);
	bool lowered =
		is_measured(spell) && lower_aim(governor, spell->record->cost, spell->preset.saturated);
	bool above_aim = governor->stride > governor->aim || missing;
	struct backoff *backoff =
		above_aim && !lowered ? &governor->stride_backoff : &governor->aim_backoff;
	if (missing || lowered) {
		back_off(backoff, governor->now);
		set_stride(governor, (int)fmax(governor->stride + missing, governor->aim));
	} else if (!has_room(governor)) {
		governor->strained = governor->now;
	} else if (governor->now - governor->strained >= backoff->wait) {
		backoff->tried = governor->now;
		if (above_aim) {
			set_stride(governor, governor->stride - 1);
		} else {
			governor->aim--;
		}
	}
}

void governor_observe(struct governor *governor, const struct governor_frame *frame) {
	follow_display(governor, frame->period, frame->pixels);
	if (frame->mixed != governor->mixed) {
		governor->mixed = frame->mixed;
		restart_window(governor);
	}
	follow_spell(governor, frame);
	governor->now += frame->elapsed;
	governor->window[governor->window_count++] = (float)frame->work;
	if (governor->window_count < GOVERNOR_WINDOW_MAX &&
		(governor->window_count < WINDOW_MIN ||
			governor->now - governor->window_start < WINDOW_TIME)) {
		return;
	}
	governor->reading = quantile(governor->window, governor->window_count, WINDOW_QUANTILE);
	restart_window(governor);
	if (governor->spell.record) {
		add_reading(governor);
	}
	choose_rate(governor);
}

bool governor_wants_resize(struct governor *governor, int64_t remaining) {
	const struct spell *spell = &governor->spell;
	if (!is_measured(spell)) {
		return false;
	}
	double ratio = governor_power(governor, &spell->preset) / spell->preset.power;
	bool rested = governor->now - governor->shrunk >= governor->growth_backoff.wait;
	/* The model may still expect worse than this copy has shown. */
	bool heavy = spell->peak > frame_time(governor, governor->aim) / 2;
	return (ratio < 1 / RESIZE_SHRINK_BAND && heavy && remaining >= RESIZE_SHRINK_TIME) ||
		(ratio > RESIZE_GROW_BAND && remaining >= RESIZE_GROW_TIME && rested);
}

void governor_resize(struct governor *governor, double from, double to) {
	governor->resizing = true;
	if (to < from) {
		back_off(&governor->growth_backoff, governor->now);
		governor->shrunk = governor->now;
		/* That cures whatever made frames late. */
		governor->stride_backoff = (struct backoff){.wait = BACKOFF_FIRST};
	} else {
		governor->growth_backoff.tried = governor->now;
	}
}
