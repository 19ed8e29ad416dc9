/* Learns from frame times what each preset costs, and chooses its power and the frame rate. */
#include "player/governor.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/maths.h"
#include "gpu/quality.h"

/* A crossfade is sized to take this share of a frame, and its last pass costs this much more. */
#define FADE_SHARE 0.8
#define FADE_LAST_PASS 1.5
/* Where the last pass alone fills the frame, a preset still gets this much of that time. */
#define LEAST_BESIDE_LAST_PASS 0.4
/* A calibration sees a preset at its start, before its agents have crowded together. */
#define CALIBRATION_CAUTION 1.3
/* A preset's frame is taken to be at least this many times as long as its step. */
#define FRAME_OVER_STEP 1.2

/*
 * A frame rate is out of reach if it affords less power than this, or less than this share of the
 * power that the next slower rate affords.
 */
#define POWER_FLOOR 0.5
#define SLOWER_RATE_SHARE 0.25
#define RATE_MIN 24.0
/* To go back up, a rate must be within reach by this margin, and its frames this full at most. */
#define RETURN_MARGIN 1.3
#define RETURN_SHARE 0.8
/* This many readings in a row that fill so much of a frame mean that frames are being missed. */
#define LATE_READINGS 2
#define LATE_SHARE 0.95

/* The best power must differ from the last by these factors for a load, or a resize, to use it. */
#define SHRINK_BAND 1.1
#define GROW_BAND 1.25
#define RESIZE_SHRINK_BAND 1.3
#define RESIZE_GROW_BAND 2.0
/* Cost rises faster than size once caches overflow, so a preset grows by this share less. */
#define GROW_CAUTION 0.1
/* The share of its power that a preset keeps when it makes room for a plant in a crossfade. */
#define YIELDING_SHARE 0.7
/* How long the preset must still have to play, for a resize. */
#define RESIZE_SHRINK_TIME (15 * NS_PER_SECOND)
#define RESIZE_GROW_TIME (120 * NS_PER_SECOND)

/* A reading is this quantile of the frames in a window of this length, and this many at least. */
#define WINDOW_TIME NS_PER_SECOND
#define WINDOW_MIN 5
#define WINDOW_QUANTILE 0.9
#define READINGS_MIN 3
/* The longest run is long enough for a tree to reach its full cost. A short one counts for less. */
#define RUN_TIME (180 * NS_PER_SECOND)
#define TRUSTED_RUN_TIME (60 * NS_PER_SECOND)

/*
 * When a frame's time differs from the model's, this share of the error is put down to the GPU and
 * the rest to the preset. It depends on whether the preset has played before.
 */
#define GPU_SHARE_KNOWN 0.85
#define GPU_SHARE_NEW 0.4
#define GPU_ERROR_NEW_MAX 1.3
#define SLOWNESS_MIN 0.125
#define SLOWNESS_MAX 16.0
/* However slow the last pass is thought to be, this much of a frame's time is the preset's. */
#define PRESET_SHARE_MIN 0.1

/* If a higher rate or size must be given up within RETRY_PERIOD, the next wait is longer. */
#define BACKOFF_FIRST (10 * NS_PER_SECOND)
#define BACKOFF_FACTOR 4
#define BACKOFF_MAX (NS_PER_SECOND * 3600 * 6)
#define RETRY_PERIOD (NS_PER_SECOND * 3600)

static void back_off(struct backoff *backoff, int64_t now) {
	if (backoff->tried > 0) {
		int64_t longer =
			(int64_t)clamp((double)backoff->wait * BACKOFF_FACTOR, BACKOFF_FIRST, BACKOFF_MAX);
		backoff->wait = now - backoff->tried < RETRY_PERIOD ? longer : BACKOFF_FIRST;
		backoff->tried = 0;
	}
}

void governor_init(struct governor *governor) {
	*governor = (struct governor){
		.memory.slowness = 1,
		.stride = 1,
		.target_stride = 1,
		.stride_backoff.wait = BACKOFF_FIRST,
		.target_backoff.wait = BACKOFF_FIRST,
		.growth_backoff.wait = BACKOFF_FIRST,
	};
}

static int stride_max(const struct governor *governor) {
	return (int)fmax(1, floor(1 / (RATE_MIN * ns_to_seconds(governor->period)) + 0.01));
}

static double frame_time(const struct governor *governor, int stride) {
	return (double)governor->period * stride;
}

/*
 * How much more a preset costs in a frame of this stride. A longer frame has more steps in it, but
 * is still drawn once, and steps are about half the work.
 */
static double stride_cost(const struct governor *governor, int stride) {
	return sqrt(fmax(1, frame_time(governor, stride) * 60 / NS_PER_SECOND));
}

static double last_pass(const struct governor *governor) {
	return governor->memory.pixel_cost * governor->pixels;
}

/* The power at which two presets of this cost fit a frame. It may be 0 or less. */
static double affordable(const struct governor *governor, double cost, int stride) {
	double room = FADE_SHARE * frame_time(governor, stride) / governor->memory.slowness;
	return (room - FADE_LAST_PASS * last_pass(governor)) /
		(2 * cost * stride_cost(governor, stride));
}

static bool within_reach(
	const struct governor *governor, double cost, double saturated, int stride, double margin) {
	double slower = fmin(affordable(governor, cost, stride + 1), saturated);
	double needed = fmax(fmin(POWER_FLOOR, saturated), SLOWER_RATE_SHARE * slower);
	return stride >= stride_max(governor) || affordable(governor, cost, stride) >= margin * needed;
}

/* When all records are taken, a new preset replaces the one that its name hashes to. */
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
		i = &records[i] == governor->run.record ? (i + 1) % GOVERNOR_PRESETS_MAX : i;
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

static double best_power(const struct governor *governor, double cost, double saturated) {
	double least = LEAST_BESIDE_LAST_PASS * last_pass(governor) / cost;
	double power = affordable(governor, cost, governor->target_stride);
	power = governor->target_stride < stride_max(governor) ? power : fmax(power, least);
	return fmin(clamp(power, POWER_MIN, POWER_MAX), saturated);
}

/* Lowers the rate that presets are sized for, until this one is within reach. */
static bool lower_target_rate(struct governor *governor, double cost, double saturated) {
	int before = governor->target_stride;
	while (!within_reach(governor, cost, saturated, governor->target_stride, 1)) {
		governor->target_stride++;
	}
	return governor->target_stride > before;
}

/*
 * Whether a plant is playing that is still too large, but by so little that the crossfade from it
 * will be on time if the next preset yields.
 */
static bool must_make_room(const struct governor *governor) {
	const struct governor_run *run = &governor->run;
	if (!run->resizing) {
		return false;
	}
	double oversize = run->preset.power / best_power(governor, run->record->cost, INFINITY);
	return oversize > RESIZE_SHRINK_BAND && FADE_SHARE * (oversize + YIELDING_SHARE) / 2 < 1;
}

double governor_power(struct governor *governor, const struct governed *preset) {
	struct preset_cost *record = record_of(governor, preset->name);
	double cost = cost_of(governor, record, preset->system);
	if (governor->now == 0) {
		lower_target_rate(governor, cost, preset->saturated);
		governor->stride = governor->target_stride;
	}
	/* A preset that is out of reach gets POWER_FLOOR. The rate falls once it has been measured. */
	double power = fmax(best_power(governor, cost, preset->saturated),
		governor->target_stride < stride_max(governor) ? fmin(POWER_FLOOR, preset->saturated) : 0);
	if (record->power == 0 || power < record->power / SHRINK_BAND ||
		record->power > preset->saturated) {
		record->power = power;
	} else if (power > record->power * GROW_BAND) {
		record->power =
			power < preset->saturated ? power * pow(record->power / power, GROW_CAUTION) : power;
	}
	bool yields = record != governor->run.record && must_make_room(governor);
	return yields ? fmax(POWER_MIN, YIELDING_SHARE * record->power) : record->power;
}

/* Corrects the model by the run's peak. A time below the model's has the weight `trusted`. */
static void learn(struct governor *governor, double trusted) {
	const struct governor_run *run = &governor->run;
	double load = run->preset.power * stride_cost(governor, governor->stride);
	double expected = run->slowness * (last_pass(governor) + run->cost * load);
	double error = run->peak / expected;
	error = error < 1 ? pow(error, trusted) : error;

	/* A GPU with little to do lowers its clock, and then says little of what it could do. */
	double busy = fmin(
		1, 4 * fmax(run->peak, expected) / (FADE_SHARE * frame_time(governor, governor->stride)));
	/* A new preset that has had to be resized was misjudged, which says nothing of the GPU. */
	double share_if_new = run->resized ? 0 : GPU_SHARE_NEW;
	double gpu_error = pow(error, busy * (run->first ? share_if_new : GPU_SHARE_KNOWN));
	gpu_error = run->first ? clamp(gpu_error, 1 / GPU_ERROR_NEW_MAX, GPU_ERROR_NEW_MAX) : gpu_error;
	governor->memory.slowness = clamp(run->slowness * gpu_error, SLOWNESS_MIN, SLOWNESS_MAX);

	double whole = expected * error / governor->memory.slowness;
	run->record->cost = fmax(whole - last_pass(governor), PRESET_SHARE_MIN * whole) / load;
}

static bool is_measured(const struct governor_run *run) {
	return run->record && run->peak > 0;
}

static void end_run(struct governor *governor) {
	struct governor_run *run = &governor->run;
	if (is_measured(run)) {
		int64_t length = governor->now - run->start;
		learn(governor, run->resizing ? 0 : pow(fmin(1, (double)length / TRUSTED_RUN_TIME), 2));
		/* A plant that is shrunk stops growing early, and so may not have shown its full cost. */
		run->record->played |= !run->resized;
		double *usual = &governor->memory.system_costs[run->preset.system];
		if (run->first) {
			*usual = *usual > 0 ? sqrt(*usual * run->record->cost) : run->record->cost;
		}
	}
	*run = (struct governor_run){0};
}

static void restart_window(struct governor *governor) {
	governor->window_count = 0;
	governor->window_start = governor->now;
}

static void follow_run(struct governor *governor, const struct governor_frame *frame) {
	struct governor_run *run = &governor->run;
	const struct governed *preset = &frame->preset;
	bool wanted = preset->name && !frame->mixed;
	bool same = wanted && run->record && run->resizing == frame->resizing &&
		run->preset.power == preset->power &&
		strncmp(run->record->name, preset->name, GOVERNOR_NAME_MAX - 1) == 0;
	if (same ? governor->now - run->start < RUN_TIME : !wanted && !run->record) {
		return;
	}
	end_run(governor);
	if (wanted) {
		struct preset_cost *record = record_of(governor, preset->name);
		*run = (struct governor_run){
			.preset = *preset,
			.record = record,
			.start = governor->now,
			.slowness = governor->memory.slowness,
			.cost = cost_of(governor, record, preset->system),
			.first = !record->played,
			.resized = frame->resizing,
			.resizing = frame->resizing,
		};
		run->preset.name = record->name;
	}
	restart_window(governor);
}

/* Whether two values are within a few percent. */
static bool alike(double a, double b) {
	return fabs(a - b) <= 0.05 * fmax(a, b);
}

/* Starts measuring afresh if the refresh rate or the number of pixels drawn has changed. */
static void follow_display(struct governor *governor, int64_t period, double pixels) {
	bool same_rate = alike((double)period, (double)governor->period);
	if (!same_rate || !alike(pixels, governor->pixels)) {
		end_run(governor);
		restart_window(governor);
		governor->period = period;
		governor->pixels = pixels;
	}
	if (!same_rate) {
		governor->stride = governor->target_stride = 1;
	}
}

void governor_set_gpu(struct governor *governor, const char *gpu, double guessed_power,
	int64_t period, double pixels) {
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
	if (!record->played && record != governor->run.record &&
		least > cost_of(governor, record, preset->system)) {
		record->cost = least;
	}
}

/* Sorts `values` by insertion, since qsort may allocate. */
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

/* The peak follows the median of the last few readings, so a short disturbance changes nothing. */
static void add_reading(struct governor *governor) {
	struct governor_run *run = &governor->run;
	run->readings[run->reading_count++ % GOVERNOR_READINGS] = (float)governor->reading;
	if (run->reading_count >= READINGS_MIN) {
		float sorted[GOVERNOR_READINGS];
		memcpy(sorted, run->readings, sizeof(sorted));
		int count = (int)fmin(run->reading_count, GOVERNOR_READINGS);
		run->peak = fmax(run->peak, quantile(sorted, count, 0.5));
		learn(governor, 0);
	}
}

static void set_stride(struct governor *governor, int stride) {
	if (stride != governor->stride) {
		end_run(governor);
		governor->stride = stride;
	}
	governor->late_readings = 0;
	governor->last_without_room = governor->now;
}

/* Whether the next step back towards the full rate would hold, as things are now. */
static bool has_room(const struct governor *governor) {
	const struct governor_run *run = &governor->run;
	int stride = governor->stride;
	if (stride > governor->target_stride) {
		double work =
			governor->reading * stride_cost(governor, stride - 1) / stride_cost(governor, stride);
		return work <= RETURN_SHARE * frame_time(governor, stride - 1);
	}
	return stride > 1 &&
		(!is_measured(run) ||
			within_reach(
				governor, run->record->cost, run->preset.saturated, stride - 1, RETURN_MARGIN));
}

static void choose_rate(struct governor *governor) {
	const struct governor_run *run = &governor->run;
	bool late = governor->reading > LATE_SHARE * frame_time(governor, governor->stride);
	governor->late_readings = late ? governor->late_readings + 1 : 0;
	bool missing =
		governor->late_readings >= LATE_READINGS && governor->stride < stride_max(governor);
	bool lowered =
		is_measured(run) && lower_target_rate(governor, run->record->cost, run->preset.saturated);
	bool above_target = governor->stride > governor->target_stride || missing;
	struct backoff *backoff =
		above_target && !lowered ? &governor->stride_backoff : &governor->target_backoff;
	if (missing || lowered) {
		back_off(backoff, governor->now);
		set_stride(governor, (int)fmax(governor->stride + missing, governor->target_stride));
	} else if (!has_room(governor)) {
		governor->last_without_room = governor->now;
	} else if (governor->now - governor->last_without_room >= backoff->wait) {
		backoff->tried = governor->now;
		if (above_target) {
			set_stride(governor, governor->stride - 1);
		} else {
			governor->target_stride--;
		}
	}
}

void governor_observe(struct governor *governor, const struct governor_frame *frame) {
	follow_display(governor, frame->period, frame->pixels);
	/* What made frames late has only now gone, so the first reading with room raises the rate. */
	if (governor->resizing && !frame->resizing && governor->stride > governor->target_stride) {
		governor->stride_backoff = (struct backoff){0};
	}
	if (frame->mixed != governor->mixed || frame->resizing != governor->resizing) {
		governor->mixed = frame->mixed;
		governor->resizing = frame->resizing;
		restart_window(governor);
	}
	follow_run(governor, frame);
	governor->now += frame->elapsed;
	governor->window[governor->window_count++] = (float)frame->work;
	if (governor->window_count < GOVERNOR_WINDOW_MAX &&
		(governor->window_count < WINDOW_MIN ||
			governor->now - governor->window_start < WINDOW_TIME)) {
		return;
	}
	governor->reading = quantile(governor->window, governor->window_count, WINDOW_QUANTILE);
	restart_window(governor);
	if (governor->run.record) {
		add_reading(governor);
	}
	choose_rate(governor);
}

bool governor_wants_resize(struct governor *governor, int64_t remaining) {
	const struct governor_run *run = &governor->run;
	if (!is_measured(run) || run->resizing) {
		return false;
	}
	double ratio = governor_power(governor, &run->preset) / run->preset.power;
	bool rested = governor->now - governor->last_shrink >= governor->growth_backoff.wait;
	/* The model may still expect worse than the preset has shown at this size. */
	bool heavy = run->peak > frame_time(governor, governor->target_stride) / 2;
	return (ratio < 1 / RESIZE_SHRINK_BAND && heavy && remaining >= RESIZE_SHRINK_TIME) ||
		(ratio > RESIZE_GROW_BAND && remaining >= RESIZE_GROW_TIME && rested);
}

void governor_resize(struct governor *governor, double from, double to) {
	/* The preset plays on, and so does its run. The peak so far is scaled to the new size. */
	struct governor_run *run = &governor->run;
	double fixed = fmin(governor->memory.slowness * last_pass(governor), run->peak);
	run->peak = fixed + (run->peak - fixed) * to / from;
	run->preset.power = to;
	run->resized = true;
	run->reading_count = 0;
	restart_window(governor);
	if (to < from) {
		back_off(&governor->growth_backoff, governor->now);
		governor->last_shrink = governor->now;
		/* Shrinking has removed what made frames late. */
		governor->stride_backoff = (struct backoff){.wait = BACKOFF_FIRST};
	} else {
		governor->growth_backoff.tried = governor->now;
	}
}
