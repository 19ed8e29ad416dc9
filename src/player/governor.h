/*
 * Chooses the path and the power (gpu/quality.h) that each preset is loaded with, and how many
 * refreshes a frame is shown for, from how long frames take. It reads no clock, touches no GPU and
 * never allocates.
 *
 * Its model is that a frame of one preset takes
 *     slowness * (the last pass + that preset's cost * its power).
 * A preset that takes longer or shorter than it used to changes mostly the slowness, and so what
 * one preset shows of a throttled GPU applies to those that follow.
 *
 * Each path has its own costs. Presets on the compute path share one frame rate, and each on the
 * raster path has its own. The files in player/plan turn the costs into sizes.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "gpu/quality.h"
#include "player/plan/raster.h"
#include "sim/system.h"

#define GOVERNOR_PRESETS_MAX 128
#define GOVERNOR_NAME_MAX 64
#define GOVERNOR_WINDOW_MAX 160
#define GOVERNOR_READINGS 5

/* How long to wait before trying again what has just had to be given up. */
struct backoff {
	int64_t wait, tried; /* ns */
};

/* What is known of a preset on one path. */
struct path_cost {
	bool played;
	double cost; /* 0 if nothing is known */
	double power; /* as last chosen, or 0 */
};

struct preset_cost {
	char name[GOVERNOR_NAME_MAX]; /* empty if the record is free */
	struct path_cost paths[DRAWING_COUNT];
	struct raster_plan plan; /* as last chosen */
	int64_t last_slowed; /* when the plan's rate last fell */
	struct backoff plan_backoff;
};

/* What is worth keeping from one start to the next. Costs are in ns for each unit of power. */
struct governor_memory {
	char gpu[256]; /* to which all of this applies */
	double slowness;
	/* These are 0 until calibrated. */
	struct path_memory {
		double pixel_cost; /* of the last pass, in ns */
		double system_costs[SYSTEM_MAX]; /* for presets that have not played */
	} paths[DRAWING_COUNT];
	double step_shares[SYSTEM_MAX]; /* of the time of a step and a draw, on the raster path */
	struct preset_cost presets[GOVERNOR_PRESETS_MAX];
};

/* A preset whose size is the governor's to choose. */
struct governed {
	const char *name; /* NULL if the preset is not governed */
	int system; /* an index into `systems` */
	double saturated; /* more power than this changes nothing */
	double power; /* that it is playing with, if it is */
	enum drawing drawing; /* never DRAWING_AUTO */
	struct budget budget; /* on that path */
};

/* The screens that are played on, all together. */
struct governor_display {
	int64_t period; /* ns from one refresh to the next */
	double pixels;
	bool scales; /* a small picture is enlarged by the display, and not by the last pass */
};

struct governor_frame {
	int64_t work; /* ns until the GPU had finished it */
	int64_t elapsed; /* ns since the frame before */
	struct governor_display display;
	double pixels; /* that the last pass wrote */
	enum drawing drawing; /* of the decks that played; DRAWING_AUTO if they differ */
	double rate; /* the lowest that their paces ask for; it may be infinite */
	bool mixed; /* it showed a transition */
	/*
	 * The last resize has yet to take full effect, which for a plant can take minutes. The preset's
	 * power is then the larger of the two. So the frame costs that much at most, and can show that
	 * the GPU is slower than was thought, but not that it is faster.
	 */
	bool resizing;
	struct governed preset;
};

struct governor {
	struct governor_memory memory;
	double guessed_power; /* for systems that were never calibrated */
	int64_t now;
	struct governor_display display;
	double pixels[DRAWING_COUNT]; /* that the last pass last wrote for each path */
	enum drawing drawing; /* as in the last frame */

	/* A frame is shown for `stride` refreshes, which is the longest of those below that apply. */
	int stride;
	int own_stride; /* that the last frame's decks ask for */
	int target_stride; /* that presets on the compute path are sized for */
	int late_stride; /* that late frames have forced */
	int64_t last_without_room; /* when a higher rate last looked out of reach */
	struct backoff stride_backoff, target_backoff, growth_backoff;
	int64_t last_shrink; /* when a playing preset was last made smaller */

	/* Frame times are gathered into windows. One of the slower times in a window is its reading. */
	float window[GOVERNOR_WINDOW_MAX];
	int window_count, late_readings;
	int64_t window_start;
	bool mixed, resizing; /* as in the last frame */
	double reading; /* the latest, in ns */

	/* A run is the measurement of one preset, while it plays alone at one stride. */
	struct governor_run {
		struct governed preset; /* its name is that of `record` */
		struct preset_cost *record; /* NULL if there is no run */
		int64_t start;
		double slowness, cost; /* as expected at the start */
		bool first; /* the preset had never played */
		bool resized; /* during this run, or just before it */
		bool resizing; /* as all of its frames are */
		float readings[GOVERNOR_READINGS];
		int reading_count;
		double peak; /* ns; 0 until there are enough readings */
	} run;
};

void governor_init(struct governor *governor);

/* A GPU is about to be played on. Forgets all costs unless it is the one that they belong to. */
void governor_set_gpu(struct governor *governor, const char *gpu, double guessed_power,
	struct governor_display display);

/*
 * From a calibration: a step and a draw of the preset's system took `work` ns at its power, and the
 * step alone took `step`. Only the raster path needs `step`.
 */
void governor_calibrate(
	struct governor *governor, const struct governed *preset, double work, double step);
/* From a calibration: the last pass of this path took `work` ns for this many pixels. */
void governor_calibrate_last_pass(
	struct governor *governor, enum drawing drawing, double pixels, double work);
bool governor_is_calibrated(const struct governor *governor, const struct governed *preset);

/* What a preset would get on its path, by the costs so far. */
struct outlook {
	double power;
	double pixel_rate; /* the pixels of its sharpest picture that are drawn in a second */
};
struct outlook governor_outlook(struct governor *governor, const struct governed *preset);
/* Whether one preset is better on the raster path. It is not until its last pass is timed. */
bool governor_prefers_raster(
	struct governor *governor, const struct governed *compute, const struct governed *raster);

/* A step of a preset that is still hidden took `step` ns. This can raise a new preset's cost. */
void governor_preview(struct governor *governor, const struct governed *preset, double step);

/* The ns that a step and a draw should take at the preset's power; 0 if nothing was measured. */
double governor_expect(struct governor *governor, const struct governed *preset);

/* The power to load the preset with. It stays the same until something has clearly changed. */
double governor_power(struct governor *governor, const struct governed *preset);

/* The pace to load a preset on the raster path with. */
struct pace governor_pace(struct governor *governor, const struct governed *preset);
/* The rate at which a fade is on time, for such a preset that plays with its power at `pace`. */
double governor_fade_rate(
	struct governor *governor, const struct governed *preset, struct pace pace);

/* Sets `stride` for a frame that is about to be drawn. Its times need not be known. */
void governor_begin_frame(struct governor *governor, const struct governor_frame *frame);
/* Call it when that frame is finished. It may change `stride`. */
void governor_observe(struct governor *governor, const struct governor_frame *frame);

/*
 * Whether the preset of the last frame is so far from its best size or rate, with `remaining` ns to
 * play, that it should be resized.
 */
bool governor_wants_resize(struct governor *governor, int64_t remaining);
/* That preset has been resized from one power to another. */
void governor_resize(struct governor *governor, double from, double to);
