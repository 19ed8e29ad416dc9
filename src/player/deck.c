#include "player/deck.h"

#include <string.h>

#include "base/clock.h"
#include "base/maths.h"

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

static void update_values(struct deck *deck) {
	double values[PARAM_MAX];
	control_values(deck->control, &deck->cue, age_since(deck, deck->cue_start), values);
	if (deck->morph.cue.serial) {
		double goal[PARAM_MAX];
		control_values(deck->control, &deck->morph.cue, age_since(deck, deck->morph.start), goal);
		const struct system *system = deck->sim->system;
		for (int i = 0; i < system->param_count; i++) {
			const struct param *param = &system->params[i];
			if (param->kind == PARAM_NUMBER) {
				values[i] = param_between(param, values[i], goal[i], deck->morph.progress);
			} else if (param->kind == PARAM_INTEGER) {
				values[i] = round(mix(values[i], goal[i], deck->morph.progress));
			} else if (deck->morph.progress >= 0.5) {
				values[i] = goal[i];
			}
		}
	}
	sim_set_values(deck->sim, values);
}

static struct palette_grade wanted_grade(const struct deck *deck) {
	const double *values = deck->sim->values;
	return (struct palette_grade){
		values[COMMON_hue], values[COMMON_saturation], values[COMMON_radiance]};
}

static void upload_palette(struct deck *deck) {
	bool morphing = deck->morph.cue.serial != 0;
	deck->grade = wanted_grade(deck);
	canvas_set_palette(&deck->canvas, &deck->palette,
		morphing ? &deck->morph.palette : &deck->palette, morphing ? deck->morph.progress : 0,
		deck->grade);
}

bool deck_load(struct deck *deck, const struct deck_config *config, const struct cue *cue) {
	const struct preset *preset = cue->entry->preset;
	double values[PARAM_MAX];
	control_values(config->control, cue, 0, values);
	*deck = (struct deck){.cue = *cue, .control = config->control, .power = config->power};
	struct sim_config sim = {preset->system, values, &preset->assets, config->width, config->height,
		cue->seed, config->power};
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
			.settled = (float)clamp(since_reading / METER_STEPS, 0, 1),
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

struct layer deck_layer(const struct deck *deck) {
	const double *values = deck->sim->values;
	return (struct layer){
		&deck->canvas, values[COMMON_glow], values[COMMON_vignette], values[COMMON_brightness]};
}

enum health deck_health(struct deck *deck) {
	enum health health = health_poll(&deck->health);
	if (deck->examine) {
		health_read(&deck->health, &deck->canvas);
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

static bool same_image(const struct image *a, const struct image *b) {
	if (!a->pixels || !b->pixels || a->pixels == b->pixels) {
		return a->pixels == b->pixels;
	}
	return a->width == b->width && a->height == b->height &&
		memcmp(a->pixels, b->pixels, (size_t)a->width * (size_t)a->height) == 0;
}

static bool same_shapes(const struct assets *a, const struct assets *b) {
	bool same = a->shape_count == b->shape_count;
	for (size_t i = 0; same && i < a->shape_count; i++) {
		const struct shape *s = &a->shapes[i];
		const struct shape *t = &b->shapes[i];
		same = s->kind == t->kind && s->x == t->x && s->y == t->y && s->width == t->width &&
			s->height == t->height;
	}
	return same;
}

bool deck_can_morph(const struct deck *deck, const struct preset *preset) {
	const struct preset *own = deck->cue.entry->preset;
	if (preset == own || preset->system != own->system ||
		preset->values[COMMON_agents] != own->values[COMMON_agents]) {
		return false;
	}
	for (int i = COMMON_PARAM_COUNT; i < own->system->param_count; i++) {
		if (own->system->params[i].fixed && preset->values[i] != own->values[i]) {
			return false;
		}
	}
	return same_image(&own->assets.image, &preset->assets.image) &&
		same_shapes(&own->assets, &preset->assets);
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
		deck->palette = deck->morph.palette;
		deck->morph.cue.serial = 0;
	}
}
