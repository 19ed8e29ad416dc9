/* Learns from frame times what each preset costs, and chooses its path, power and frame rate. */
#include "player/governor.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/maths.h"
#include "player/plan/compute.h"
#include "player/plan/limits.h"
#include "player/plan/stride.h"
#include "sim/scale.h"

/* A calibration sees a preset at its start, before its agents have crowded together. */
#define CALIBRATION_CAUTION 1.3
/* A preset's frame is taken to be at least this many times as long as its step. */
#define FRAME_OVER_STEP 1.2
/* However a calibration comes out, a step and a draw each take this share of their sum. */
#define STEP_SHARE_MIN 0.05
/* Until frames say otherwise, the compute path draws this share of a screen that has a scaler. */
#define SCALED_SHARE 0.25

/* A raster budget's step and draw take about as long as this many pixels of the last pass. */
#define FULL_RATE_PIXELS 1e6
#define HALF_RATE_PIXELS 3e6
/* The raster path is taken only if it affords this share of the compute path's power. */
#define RASTER_POWER_SHARE 0.25
/* Beyond this many frames a second, a faster rate does not count for a path. */
#define USEFUL_RATE 60.0

/* To go back up, a rate must be within reach by this margin, and its frames this full at most. */
#define RETURN_MARGIN 1.3
#define RETURN_SHARE 0.8
/* Steps weigh this much less in a frame of the raster path, whose last pass takes much of it. */
#define RASTER_STEP_WEIGHT 0.5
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
/* The raster path's detail costs the same at any power, so there a size is followed closely. */
#define RASTER_BAND 1.05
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
		.own_stride = 1,
		.target_stride = 1,
		.late_stride = 1,
		.stride_backoff.wait = BACKOFF_FIRST,
		.target_backoff.wait = BACKOFF_FIRST,
		.growth_backoff.wait = BACKOFF_FIRST,
	};
}

static double frame_time(const struct governor *governor, int stride) {
	return (double)governor->display.period * stride;
}

static double last_pass(const struct governor *governor, enum drawing drawing) {
	return governor->memory.paths[drawing].pixel_cost * governor->pixels[drawing];
}

static double step_share(const struct governor *governor, int system) {
	double share = governor->memory.step_shares[system];
	return share > 0 ? share : 0.5;
}

/* The preset's power, times how much more it costs in a frame of the present stride. */
static double load_of(const struct governor *governor, const struct governed *preset) {
	double steps = raster_steps(governor->display.period, governor->stride);
	return preset->power *
		(preset->drawing == DRAWING_RASTER
				? mix(1, steps, step_share(governor, preset->system))
				: compute_stride_cost(governor->display.period, governor->stride));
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

/* For a system that has come with a reload, and so has not been calibrated. */
static double guess_cost(const struct governor *governor, const struct governed *preset) {
	double pixel_cost = governor->memory.paths[DRAWING_RASTER].pixel_cost;
	if (preset->drawing == DRAWING_RASTER && pixel_cost > 0) {
		return pixel_cost * (preset->budget.half_rate ? HALF_RATE_PIXELS : FULL_RATE_PIXELS);
	}
	return FADE_SHARE / 2 * NS_PER_SECOND / 60 / governor->guessed_power;
}

static double cost_of(const struct governor *governor, const struct preset_cost *record,
	const struct governed *preset) {
	double own = record->paths[preset->drawing].cost;
	double usual = governor->memory.paths[preset->drawing].system_costs[preset->system];
	return own > 0 ? own : usual > 0 ? usual : guess_cost(governor, preset);
}

/* What is known of the run's preset, on the path that it plays by. */
static struct path_cost *run_cost(const struct governor_run *run) {
	return &run->record->paths[run->preset.drawing];
}

double governor_expect(struct governor *governor, const struct governed *preset) {
	double cost = fmax(record_of(governor, preset->name)->paths[preset->drawing].cost,
		governor->memory.paths[preset->drawing].system_costs[preset->system]);
	return governor->memory.slowness * cost * preset->power;
}

static struct compute_model compute_model_of(const struct governor *governor,
	const struct preset_cost *record, const struct governed *preset) {
	double slowness = governor->memory.slowness;
	return (struct compute_model){
		.saturated = preset->saturated,
		.cost = slowness * cost_of(governor, record, preset),
		.last_pass = slowness * last_pass(governor, DRAWING_COMPUTE),
		.period = governor->display.period,
	};
}

static struct raster_model raster_model_of(const struct governor *governor,
	const struct preset_cost *record, const struct governed *preset) {
	double slowness = governor->memory.slowness;
	double cost = slowness * cost_of(governor, record, preset);
	double step = cost * step_share(governor, preset->system);
	return (struct raster_model){
		.budget = preset->budget,
		.saturated = preset->saturated,
		.step = step,
		.draw = cost - step,
		.pixel = slowness * governor->memory.paths[DRAWING_RASTER].pixel_cost,
		.screen_pixels = governor->display.pixels,
		.scales = governor->display.scales,
		.period = governor->display.period,
	};
}

/* Plans the preset again. A rate that it has had to give up is tried only after a wait. */
static struct raster_plan update_plan(
	const struct governor *governor, struct preset_cost *record, const struct governed *preset) {
	struct raster_model model = raster_model_of(governor, record, preset);
	struct raster_plan last = governor->now > 0 ? record->plan : (struct raster_plan){0};
	bool rested = governor->now - record->last_slowed >= record->plan_backoff.wait;
	record->plan = raster_plan(&model, last, rested ? 1 : last.stride);
	if (last.stride > 0 && record->plan.stride > last.stride) {
		back_off(&record->plan_backoff, governor->now);
		record->last_slowed = governor->now;
	} else if (record->plan.stride < last.stride) {
		record->plan_backoff.tried = governor->now;
	}
	return record->plan;
}

static double useful_rate(const struct governor *governor, int stride, double work) {
	return fmin(USEFUL_RATE, NS_PER_SECOND / fmax(frame_time(governor, stride), work));
}

struct outlook governor_outlook(struct governor *governor, const struct governed *preset) {
	const struct preset_cost *record = record_of(governor, preset->name);
	double screen = governor->display.pixels;
	if (preset->drawing == DRAWING_RASTER) {
		struct raster_model model = raster_model_of(governor, record, preset);
		struct raster_plan plan = raster_plan(&model, (struct raster_plan){0}, 1);
		double rate = useful_rate(governor, plan.stride, raster_frame_work(&model, plan));
		return (struct outlook){plan.power, rate * scale_detail_pixels(plan.power, screen)};
	}
	struct compute_model model = compute_model_of(governor, record, preset);
	int stride = compute_reachable_stride(&model, 1);
	double power = compute_best_power(&model, stride);
	double rate = useful_rate(governor, stride, compute_frame_work(&model, power, stride));
	return (struct outlook){power, rate * scale_picture_pixels(preset->budget, power, screen)};
}

bool governor_prefers_raster(
	struct governor *governor, const struct governed *compute, const struct governed *raster) {
	if (governor->memory.paths[DRAWING_RASTER].pixel_cost == 0) {
		return false;
	}
	struct outlook by_compute = governor_outlook(governor, compute);
	struct outlook by_raster = governor_outlook(governor, raster);
	double screen = governor->display.pixels;
	return scale_picture_pixels(compute->budget, by_compute.power, screen) < screen &&
		by_raster.pixel_rate > by_compute.pixel_rate &&
		by_raster.power >= fmin(RASTER_POWER_SHARE * by_compute.power, raster->saturated);
}

/* Lowers the rate that the compute path is sized for, until this one is within reach. */
static bool lower_target_rate(
	struct governor *governor, const struct preset_cost *record, const struct governed *preset) {
	struct compute_model model = compute_model_of(governor, record, preset);
	int before = governor->target_stride;
	governor->target_stride = compute_reachable_stride(&model, before);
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
	/* The fade from a plant on the raster path falls to a lower rate instead. */
	if (run->preset.drawing == DRAWING_RASTER) {
		return false;
	}
	struct compute_model model = compute_model_of(governor, run->record, &run->preset);
	model.saturated = INFINITY;
	double oversize = run->preset.power / compute_best_power(&model, governor->target_stride);
	return oversize > RESIZE_SHRINK_BAND && FADE_SHARE * (oversize + YIELDING_SHARE) / 2 < 1;
}

/* The stride that the decks of the last frame are sized for. */
static int planned_stride(const struct governor *governor) {
	return (int)fmax(
		governor->own_stride, governor->drawing == DRAWING_RASTER ? 1 : governor->target_stride);
}

static int wanted_stride(const struct governor *governor) {
	return (int)fmax(planned_stride(governor), governor->late_stride);
}

static double best_power(
	struct governor *governor, struct preset_cost *record, const struct governed *preset) {
	if (preset->drawing == DRAWING_RASTER) {
		return update_plan(governor, record, preset).power;
	}
	if (governor->now == 0) {
		lower_target_rate(governor, record, preset);
		governor->stride = wanted_stride(governor);
	}
	/* A preset that is out of reach gets POWER_FLOOR. The rate falls once it has been measured. */
	bool can_slow = governor->target_stride < stride_max(governor->display.period);
	struct compute_model model = compute_model_of(governor, record, preset);
	return fmax(compute_best_power(&model, governor->target_stride),
		can_slow ? fmin(POWER_FLOOR, preset->saturated) : 0);
}

static bool within_factor(double a, double b, double factor) {
	return a <= b * factor && b <= a * factor;
}

double governor_power(struct governor *governor, const struct governed *preset) {
	struct preset_cost *record = record_of(governor, preset->name);
	double power = best_power(governor, record, preset);
	double *last = &record->paths[preset->drawing].power;
	bool follows = preset->drawing == DRAWING_RASTER && !within_factor(power, *last, RASTER_BAND);
	if (*last == 0 || power < *last / SHRINK_BAND || *last > preset->saturated || follows) {
		*last = power;
	} else if (power > *last * GROW_BAND) {
		*last = power < preset->saturated ? power * pow(*last / power, GROW_CAUTION) : power;
	}
	bool yields = record != governor->run.record && must_make_room(governor);
	return yields ? fmax(POWER_MIN, YIELDING_SHARE * *last) : *last;
}

struct pace governor_pace(struct governor *governor, const struct governed *preset) {
	struct raster_plan plan = update_plan(governor, record_of(governor, preset->name), preset);
	double rate = stride_rate(governor->display.period, plan.stride);
	return (struct pace){rate, rate, plan.shares_effort};
}

double governor_fade_rate(
	struct governor *governor, const struct governed *preset, struct pace pace) {
	struct raster_model model =
		raster_model_of(governor, record_of(governor, preset->name), preset);
	struct raster_plan plan = {
		preset->power, stride_of_rate(model.period, pace.rate), pace.shares_effort};
	return stride_rate(model.period, raster_fade_stride(&model, plan));
}

/* Corrects the model by the run's peak. A time below the model's has the weight `trusted`. */
static void learn(struct governor *governor, double trusted) {
	const struct governor_run *run = &governor->run;
	double load = load_of(governor, &run->preset);
	double fixed = last_pass(governor, run->preset.drawing);
	double expected = run->slowness * (fixed + run->cost * load);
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
	run_cost(run)->cost = fmax(whole - fixed, PRESET_SHARE_MIN * whole) / load;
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
		run_cost(run)->played |= !run->resized;
		double *usual =
			&governor->memory.paths[run->preset.drawing].system_costs[run->preset.system];
		if (run->first) {
			*usual = *usual > 0 ? sqrt(*usual * run_cost(run)->cost) : run_cost(run)->cost;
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
		run->preset.power == preset->power && run->preset.drawing == preset->drawing &&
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
			.cost = cost_of(governor, record, preset),
			.first = !record->paths[preset->drawing].played,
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

/* Starts measuring afresh if the stride that is called for has changed. */
static void update_stride(struct governor *governor) {
	if (wanted_stride(governor) != governor->stride) {
		end_run(governor);
		restart_window(governor);
		governor->stride = wanted_stride(governor);
		governor->late_readings = 0;
	}
}

/* Starts measuring afresh, at the full rate, if the refresh rate has changed. */
static void follow_display(struct governor *governor, struct governor_display display) {
	if (alike((double)display.period, (double)governor->display.period)) {
		display.period = governor->display.period;
	} else {
		end_run(governor);
		restart_window(governor);
		governor->stride = governor->own_stride = 1;
		governor->target_stride = governor->late_stride = 1;
	}
	governor->display = display;
}

/* Starts measuring afresh if the number of pixels drawn on a path has changed. */
static void follow_pixels(struct governor *governor, enum drawing drawing, double pixels) {
	if (!alike(pixels, governor->pixels[drawing])) {
		end_run(governor);
		restart_window(governor);
		governor->pixels[drawing] = pixels;
	}
}

void governor_set_gpu(struct governor *governor, const char *gpu, double guessed_power,
	struct governor_display display) {
	if (strncmp(governor->memory.gpu, gpu, sizeof(governor->memory.gpu) - 1) != 0) {
		governor_init(governor);
		snprintf(governor->memory.gpu, sizeof(governor->memory.gpu), "%s", gpu);
	}
	governor->guessed_power = guessed_power;
	follow_display(governor, display);
	follow_pixels(governor, DRAWING_COMPUTE, display.pixels * (display.scales ? SCALED_SHARE : 1));
}

void governor_calibrate(
	struct governor *governor, const struct governed *preset, double work, double step) {
	governor->memory.paths[preset->drawing].system_costs[preset->system] =
		CALIBRATION_CAUTION * work / (preset->power * governor->memory.slowness);
	if (preset->drawing == DRAWING_RASTER) {
		governor->memory.step_shares[preset->system] =
			clamp(step / work, STEP_SHARE_MIN, 1 - STEP_SHARE_MIN);
	}
}

void governor_calibrate_last_pass(
	struct governor *governor, enum drawing drawing, double pixels, double work) {
	governor->memory.paths[drawing].pixel_cost = work / (pixels * governor->memory.slowness);
}

bool governor_is_calibrated(const struct governor *governor, const struct governed *preset) {
	return governor->memory.paths[preset->drawing].system_costs[preset->system] > 0;
}

void governor_preview(struct governor *governor, const struct governed *preset, double step) {
	struct preset_cost *record = record_of(governor, preset->name);
	struct path_cost *path = &record->paths[preset->drawing];
	double least = FRAME_OVER_STEP * step / (preset->power * governor->memory.slowness);
	if (!path->played && record != governor->run.record &&
		least > cost_of(governor, record, preset)) {
		path->cost = least;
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

static void set_late_stride(struct governor *governor, int stride) {
	governor->late_stride = stride;
	update_stride(governor);
	governor->late_readings = 0;
	governor->last_without_room = governor->now;
}

static bool is_held_back(const struct governor *governor) {
	return governor->stride > planned_stride(governor);
}

/* Whether the next step back towards the full rate would hold, as things are now. */
static bool has_room(const struct governor *governor) {
	const struct governor_run *run = &governor->run;
	int stride = governor->stride;
	if (is_held_back(governor)) {
		double share = compute_stride_cost(governor->display.period, stride - 1) /
			compute_stride_cost(governor->display.period, stride);
		share = governor->drawing == DRAWING_RASTER ? mix(1, share, RASTER_STEP_WEIGHT) : share;
		return governor->reading * share <= RETURN_SHARE * frame_time(governor, stride - 1);
	}
	if (governor->target_stride == 1 || !is_measured(run)) {
		return governor->target_stride > 1;
	}
	struct compute_model model = compute_model_of(governor, run->record, &run->preset);
	return compute_within_reach(&model, stride - 1, RETURN_MARGIN);
}

static void choose_rate(struct governor *governor) {
	const struct governor_run *run = &governor->run;
	bool late = governor->reading > LATE_SHARE * frame_time(governor, governor->stride);
	governor->late_readings = late ? governor->late_readings + 1 : 0;
	bool missing = governor->late_readings >= LATE_READINGS &&
		governor->stride < stride_max(governor->display.period);
	bool lowered = is_measured(run) && run->preset.drawing == DRAWING_COMPUTE &&
		lower_target_rate(governor, run->record, &run->preset);
	bool above_target = is_held_back(governor) || missing;
	struct backoff *backoff =
		above_target && !lowered ? &governor->stride_backoff : &governor->target_backoff;
	if (missing || lowered) {
		back_off(backoff, governor->now);
		set_late_stride(governor, missing ? governor->stride + 1 : governor->late_stride);
	} else if (!above_target && governor->drawing != DRAWING_COMPUTE) {
		/* A preset at its own rate says nothing of the rate that others could have. */
		return;
	} else if (!has_room(governor)) {
		governor->last_without_room = governor->now;
	} else if (governor->now - governor->last_without_room >= backoff->wait) {
		backoff->tried = governor->now;
		if (above_target) {
			set_late_stride(governor, governor->stride - 1);
		} else {
			/* The playing preset is still sized for the slower rate. */
			governor->late_stride = governor->stride;
			governor->target_stride--;
		}
	}
}

void governor_begin_frame(struct governor *governor, const struct governor_frame *frame) {
	follow_display(governor, frame->display);
	governor->drawing = frame->drawing;
	governor->own_stride = stride_of_rate(governor->display.period, frame->rate);
	update_stride(governor);
}

void governor_observe(struct governor *governor, const struct governor_frame *frame) {
	follow_pixels(governor, frame->drawing, frame->pixels);
	/* What made frames late has only now gone, so the first reading with room raises the rate. */
	if (governor->resizing && !frame->resizing && is_held_back(governor)) {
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
	bool heavy = run->peak > frame_time(governor, planned_stride(governor)) / 2;
	int slowing =
		run->preset.drawing == DRAWING_RASTER ? run->record->plan.stride - governor->own_stride : 0;
	bool too_much = slowing > 0 || (ratio < 1 / RESIZE_SHRINK_BAND && heavy);
	bool too_little = slowing < 0 || ratio > RESIZE_GROW_BAND;
	return (too_much && remaining >= RESIZE_SHRINK_TIME) ||
		(too_little && remaining >= RESIZE_GROW_TIME && rested);
}

void governor_resize(struct governor *governor, double from, double to) {
	/* The preset plays on, and so does its run. The peak so far is scaled to the new size. */
	struct governor_run *run = &governor->run;
	double fixed =
		fmin(governor->memory.slowness * last_pass(governor, run->preset.drawing), run->peak);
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
