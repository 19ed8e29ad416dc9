/* Chooses each preset's power and the frame rate, and when a playing preset is resized. */
#include "player/governor/governor.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/maths.h"
#include "player/governor/plan/limits.h"
#include "player/governor/plan/stride.h"
#include "player/governor/run.h"

/* Until frames say otherwise, the compute path draws this share of a screen that has a scaler. */
#define SCALED_SHARE 0.25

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

/* Plans the preset again. A rate that it has had to give up is tried only after a wait. */
static struct raster_plan update_plan(
	const struct governor *governor, struct preset_cost *record, const struct governed *preset) {
	struct raster_model model = costs_raster_model(governor, record, preset);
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

/* Lowers the rate that the compute path is sized for, until this one is within reach. */
static bool lower_target_rate(
	struct governor *governor, const struct preset_cost *record, const struct governed *preset) {
	struct compute_model model = costs_compute_model(governor, record, preset);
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
	struct compute_model model = costs_compute_model(governor, run->record, &run->preset);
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
	struct compute_model model = costs_compute_model(governor, record, preset);
	return fmax(compute_best_power(&model, governor->target_stride),
		can_slow ? fmin(POWER_FLOOR, preset->saturated) : 0);
}

static bool within_factor(double a, double b, double factor) {
	return a <= b * factor && b <= a * factor;
}

double governor_power(struct governor *governor, const struct governed *preset) {
	struct preset_cost *record = costs_record_of(governor, preset->name);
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
	struct raster_plan plan =
		update_plan(governor, costs_record_of(governor, preset->name), preset);
	double rate = stride_rate(governor->display.period, plan.stride);
	return (struct pace){rate, rate, plan.shares_effort};
}

double governor_fade_rate(
	struct governor *governor, const struct governed *preset, struct pace pace) {
	struct raster_model model =
		costs_raster_model(governor, costs_record_of(governor, preset->name), preset);
	struct raster_plan plan = {
		preset->power, stride_of_rate(model.period, pace.rate), pace.shares_effort};
	return stride_rate(model.period, raster_fade_stride(&model, plan));
}

/* Whether two values are within a few percent. */
static bool alike(double a, double b) {
	return fabs(a - b) <= 0.05 * fmax(a, b);
}

/* Starts measuring afresh if the stride that is called for has changed. */
static void update_stride(struct governor *governor) {
	if (wanted_stride(governor) != governor->stride) {
		run_end(governor);
		governor->stride = wanted_stride(governor);
		governor->late_readings = 0;
	}
}

/* Starts measuring afresh, at the full rate, if the refresh rate has changed. */
static void follow_display(struct governor *governor, struct governor_display display) {
	if (alike((double)display.period, (double)governor->display.period)) {
		display.period = governor->display.period;
	} else {
		run_end(governor);
		governor->stride = governor->own_stride = 1;
		governor->target_stride = governor->late_stride = 1;
	}
	governor->display = display;
}

/* Starts measuring afresh if the number of pixels drawn on a path has changed. */
static void follow_pixels(struct governor *governor, enum drawing drawing, double pixels) {
	if (!alike(pixels, governor->pixels[drawing])) {
		run_end(governor);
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
		return governor->reading * share <=
			RETURN_SHARE * governor_frame_time(governor, stride - 1);
	}
	if (governor->target_stride == 1 || !run_is_measured(run)) {
		return governor->target_stride > 1;
	}
	struct compute_model model = costs_compute_model(governor, run->record, &run->preset);
	return compute_within_reach(&model, stride - 1, RETURN_MARGIN);
}

static void choose_rate(struct governor *governor) {
	const struct governor_run *run = &governor->run;
	bool late = governor->reading > LATE_SHARE * governor_frame_time(governor, governor->stride);
	governor->late_readings = late ? governor->late_readings + 1 : 0;
	bool missing = governor->late_readings >= LATE_READINGS &&
		governor->stride < stride_max(governor->display.period);
	bool lowered = run_is_measured(run) && run->preset.drawing == DRAWING_COMPUTE &&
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
		run_restart_window(governor);
	}
	run_follow(governor, frame);
	governor->now += frame->elapsed;
	if (run_add_frame(governor, frame)) {
		choose_rate(governor);
	}
}

bool governor_wants_resize(struct governor *governor, int64_t remaining) {
	const struct governor_run *run = &governor->run;
	if (!run_is_measured(run) || run->resizing) {
		return false;
	}
	double ratio = governor_power(governor, &run->preset) / run->preset.power;
	bool rested = governor->now - governor->last_shrink >= governor->growth_backoff.wait;
	/* The model may still expect worse than the preset has shown at this size. */
	bool heavy = run->peak > governor_frame_time(governor, planned_stride(governor)) / 2;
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
		fmin(governor->memory.slowness * costs_last_pass(governor, run->preset.drawing), run->peak);
	run->peak = fixed + (run->peak - fixed) * to / from;
	run->preset.power = to;
	run->resized = true;
	run->reading_count = 0;
	run_restart_window(governor);
	if (to < from) {
		back_off(&governor->growth_backoff, governor->now);
		governor->last_shrink = governor->now;
		/* Shrinking has removed what made frames late. */
		governor->stride_backoff = (struct backoff){.wait = BACKOFF_FIRST};
	} else {
		governor->growth_backoff.tried = governor->now;
	}
}
