#include "player/deck.h"

#include "base/clock.h"
#include "base/maths.h"
#include "show/compare.h"

/* Exposure is read every so many steps, and each reading has this weight: it follows in 4 s. */
#define METER_STEPS 30
#define METER_WEIGHT 0.12F
/* The share of an afterimage that holds nearly all of its light. */
#define WARM_AFTERIMAGE 0.15
/* Frame times are rounded to whole ns, so a frame this close to a step's time is on it. */
#define LEAD_TOLERANCE (INT64_C(1000) * SIM_RATE)

static int64_t age_since(const struct deck *deck, uint64_t start) {
	uint64_t steps = deck->sim->steps - start;
	return (int64_t)(steps / SIM_RATE) * NS_PER_SECOND +
		(int64_t)(steps % SIM_RATE) * NS_PER_SECOND / SIM_RATE;
}

static double blend_value(const struct param *param, double from, double to, double progress) {
	if (param->kind == PARAM_NUMBER) {
		return param_between(param, from, to, progress);
	}
	if (param->kind == PARAM_INTEGER) {
		return round(mix(from, to, progress));
	}
	return progress >= 0.5 ? to : from;
}

static void find_values(const struct deck *deck, double values[PARAM_MAX]) {
	const struct system *system = deck->sim->system;
	control_values(deck->control, &deck->cue, age_since(deck, deck->cue_start), values);
	if (deck->morph.cue.serial) {
		double goal[PARAM_MAX];
		control_values(deck->control, &deck->morph.cue, age_since(deck, deck->morph.start), goal);
		for (int i = 0; i < system->param_count; i++) {
			values[i] = blend_value(&system->params[i], values[i], goal[i], deck->morph.progress);
		}
	}
}

static void update_values(struct deck *deck) {
	const struct system *system = deck->sim->system;
	double values[PARAM_MAX];
	find_values(deck, values);
	for (int i = 0; deck->glide.left > 0 && i < system->param_count; i++) {
		if (deck->glide.moves[i]) {
			values[i] = blend_value(
				&system->params[i], deck->glide.from[i], values[i], ease(1 - deck->glide.left));
		}
	}
	sim_set_values(deck->sim, values);
}

/* The deck's own palette, as far as it has glided in. */
static struct palette_table shown_palette(const struct deck *deck) {
	struct palette_table table = deck->palette;
	for (int entry = 0; deck->glide.left > 0 && entry < PALETTE_SIZE; entry++) {
		for (int i = 0; i < 3; i++) {
			table.oklab[entry][i] = (float)mix(
				table.oklab[entry][i], deck->glide.palette.oklab[entry][i], ease(deck->glide.left));
		}
	}
	return table;
}

static struct palette_grade wanted_grade(const struct deck *deck) {
	const double *values = deck->sim->values;
	return (struct palette_grade){
		values[COMMON_hue], values[COMMON_saturation], values[COMMON_radiance]};
}

static void upload_palette(struct deck *deck) {
	bool morphing = deck->morph.cue.serial != 0;
	deck->grade = wanted_grade(deck);
	struct palette_table own = shown_palette(deck);
	canvas_set_palette(&deck->canvas, &own, morphing ? &deck->morph.palette : &own,
		morphing ? deck->morph.progress : 0, deck->grade);
}

bool deck_load(struct deck *deck, const struct deck_config *config, const struct cue *cue) {
	const struct preset *preset = cue->entry->preset;
	if (hangs_measure(config->hangs, preset) == MEASURE_SKIPPED) {
		*deck = (struct deck){0};
		return false;
	}
	double values[PARAM_MAX];
	control_values(config->control, cue, 0, values);
	*deck = (struct deck){.cue = *cue,
		.control = config->control,
		.power = config->power,
		.agents_max = config->agents_max};
	struct sim_config sim = {preset->system, values, &preset->assets, config->width, config->height,
		cue->seed, config->power, config->agents_max};
	if (config->power > 0) {
		scale_picture(preset->system, values, config->power, &sim.width, &sim.height);
	}
	deck->sim = sim_create(config->gpu, &sim);
	if (deck->sim) {
		canvas_init(&deck->canvas, config->gpu, deck->sim->width, deck->sim->height);
		health_init(&deck->health, config->gpu, &deck->canvas);
	}
	if (!deck->sim || config->gpu->failed) {
		deck_unload(deck);
		return false;
	}
	palette_table_init(&deck->palette, &preset->assets.palette);
	upload_palette(deck);
	return true;
}

void deck_unload(struct deck *deck) {
	sim_destroy(deck->sim);
	health_finish(&deck->health);
	canvas_finish(&deck->canvas);
	*deck = (struct deck){0};
}

uint64_t deck_warmup_left(const struct deck *deck) {
	/* One step at least, or there would be nothing to draw. */
	uint64_t steps = (uint64_t)fmax(1, round(deck->sim->values[COMMON_warmup] * SIM_RATE));
	return deck->sim->steps < steps ? steps - deck->sim->steps : 0;
}

static void step(struct deck *deck) {
	update_values(deck);
	sim_step(deck->sim);
}

static void paint(struct deck *deck) {
	struct palette_grade grade = wanted_grade(deck);
	if (grade.hue != deck->grade.hue || grade.saturation != deck->grade.saturation ||
		grade.radiance != deck->grade.radiance) {
		upload_palette(deck);
	}
	double blend = fmin(1, 1 - (double)deck->lead / NS_PER_SECOND);
	double since_reading = (double)(deck->sim->steps - deck->metered * METER_STEPS) + blend - 1;
	canvas_begin(&deck->canvas,
		(struct canvas_frame){
			.blend = (float)blend,
			.exposure_progress = (float)clamp(since_reading / METER_STEPS, 0, 1),
			.elapsed = (float)ns_to_seconds(deck->undrawn),
		});
	sim_draw(deck->sim);
	deck->undrawn = 0;
}

void deck_step(struct deck *deck) {
	step(deck);
	deck->undrawn = DECK_STEP_NS;
	/* The last steps are drawn too, so that agents appear with their trails. */
	uint64_t left = deck_warmup_left(deck);
	if (left > 0 && (double)left * SIM_DT < WARM_AFTERIMAGE * deck->sim->afterimage) {
		paint(deck);
	}
}

void deck_settle(struct deck *deck) {
	deck->settled = true;
	deck->metered = deck->sim->steps / METER_STEPS;
	paint(deck);
	canvas_meter(&deck->canvas, 1);
}

void deck_take_age(struct deck *deck, const struct deck *other) {
	deck->cue_start = deck->sim->steps - (other->sim->steps - other->cue_start);
}

void deck_advance(struct deck *deck, int64_t elapsed, int64_t most) {
	deck->undrawn += elapsed;
	deck->lead -= elapsed * SIM_RATE;
	for (int64_t steps = 0; deck->lead < -LEAD_TOLERANCE; steps++) {
		if (steps == most) {
			deck->lead = 0;
			break;
		}
		step(deck);
		deck->lead += NS_PER_SECOND;
	}
	/* A knob shows in this frame even if no step fell in it. */
	update_values(deck);
}

void deck_draw(struct deck *deck, int64_t unseen) {
	uint64_t period = deck->sim->steps / METER_STEPS;
	if (period != deck->metered || unseen <= seconds_to_ns(deck->sim->afterimage)) {
		paint(deck);
	}
	if (period != deck->metered) {
		canvas_meter(&deck->canvas, METER_WEIGHT);
		deck->metered = period;
		deck->examine = unseen == 0;
	}
	if (unseen == 0) {
		canvas_update_glow(&deck->canvas);
	}
}

struct mix_input deck_layer(const struct deck *deck) {
	const double *values = deck->sim->values;
	struct mix_input input = canvas_mix_input(&deck->canvas);
	input.glow = values[COMMON_glow];
	input.vignette = values[COMMON_vignette];
	input.brightness = values[COMMON_brightness];
	return input;
}

enum health deck_health(struct deck *deck) {
	enum health health = health_poll(&deck->health);
	if (deck->examine) {
		health_read(&deck->health, &deck->canvas, deck->sim->values[COMMON_brightness]);
		deck->examine = false;
	}
	return health;
}

void deck_reseed(struct deck *deck, uint64_t seed) {
	/* Steps count from 0 again. These wrap round, and so ages come out as before. */
	deck->cue_start -= deck->sim->steps;
	deck->morph.start -= deck->sim->steps;
	deck->metered = 0;
	deck->examine = false;
	sim_reseed(deck->sim, seed);
	/* Or there would be nothing to draw. */
	step(deck);
	canvas_reset_meter(&deck->canvas);
	health_reset(&deck->health);
}

bool deck_can_morph(const struct deck *deck, const struct preset *preset) {
	const struct preset *own = deck->cue.entry->preset;
	return preset != own && !deck->outdated && deck->agents_max == 0 &&
		presets_share_agents(own, preset);
}

void deck_morph(struct deck *deck, const struct cue *cue, double progress) {
	if (deck->morph.cue.serial != cue->serial) {
		deck->morph.cue = *cue;
		deck->morph.start = deck->sim->steps;
		palette_table_init(&deck->morph.palette, &cue->entry->preset->assets.palette);
	}
	deck->morph.progress = progress;
	upload_palette(deck);
	if (progress >= 1) {
		deck->cue = *cue;
		deck->cue_start = deck->morph.start;
		deck->sim->assets = &cue->entry->preset->assets;
		deck->palette = deck->morph.palette;
		deck->glide.palette = deck->palette;
		deck->morph.cue.serial = 0;
	}
}

/* Only the values that the reload has changed glide, so that knobs and modulators stay direct. */
static void start_glide(struct deck *deck, const struct palette *palette) {
	double values[PARAM_MAX];
	find_values(deck, values);
	for (int i = 0; i < deck->sim->system->param_count; i++) {
		deck->glide.from[i] = deck->sim->values[i];
		deck->glide.moves[i] = values[i] != deck->sim->values[i];
	}
	deck->glide.palette = shown_palette(deck);
	deck->glide.left = 1;
	palette_table_init(&deck->palette, palette);
}

void deck_revise(struct deck *deck, const struct cue *cue) {
	struct cue *own = deck->morph.cue.serial == cue->serial ? &deck->morph.cue : &deck->cue;
	if (own->serial != cue->serial || own->entry == cue->entry) {
		return;
	}
	const struct preset *preset = cue->entry->preset;
	deck->outdated |= !presets_share_agents(own->entry->preset, preset);
	*own = *cue;
	if (own == &deck->morph.cue) {
		palette_table_init(&deck->morph.palette, &preset->assets.palette);
	} else {
		deck->sim->assets = &preset->assets;
		start_glide(deck, &preset->assets.palette);
	}
}

void deck_glide(struct deck *deck, int64_t elapsed) {
	if (deck->glide.left > 0) {
		deck->glide.left = fmax(0, deck->glide.left - ns_to_seconds(elapsed) / RELOAD_SECONDS);
		upload_palette(deck);
	}
}
