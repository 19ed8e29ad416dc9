/* Runs the flash limiter and the last pass, in the variant that each screen's view needs. */
#include "render/present.h"

#include "base/clock.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The uniform of shaders/render/present.vert, and the values of the limiter's state in it. */
#define LOCATION_SKIPPED_HOLDING 14
enum {
	SKIPPED_UNLESS_HOLDING,
	SKIPPED_IF_HOLDING,
	NEVER_SKIPPED,
};

enum {
	PASS_ANY_PATH,
	PASS_RASTER,
	PASS_RASTER_PLAIN,
};

static const struct pass passes[] = {
	[PASS_ANY_PATH] =
		{
			.path = "render/present.frag",
			.vertex = "render/present.vert",
			.options = "MASK_IMAGE MASK_EDGES DECKS",
			.rarely_uses = "hold history",
		},
	[PASS_RASTER] =
		{
			.path = "render/present_raster.frag",
			.vertex = "render/present.vert",
			.defines = "RASTER",
			.options = "MASK_IMAGE MASK_EDGES DECKS",
			.rarely_uses = "hold history",
		},
	[PASS_RASTER_PLAIN] =
		{
			.path = "render/present_raster.frag",
			.vertex = "render/present.vert",
			.defines = "RASTER PLAIN",
			.options = "DECKS",
		},
};

/* These are in the order that variant_for counts them. */
static const char *const variants[] = {"DECKS=1", "DECKS=2", "MASK_IMAGE DECKS=1",
	"MASK_IMAGE DECKS=2", "MASK_IMAGE MASK_EDGES DECKS=1", "MASK_IMAGE MASK_EDGES DECKS=2", NULL};

const struct pass_list present_passes = {
	.name = "present",
	.passes = passes,
	.count = COUNT_OF(passes),
	.variants = variants,
	.textures = screen_pass_textures,
	.includes = {&limiter_passes, &grade_passes},
};

static int variant_for(enum shaping shaping, int deck_count) {
	return DECK_COUNT * (int)shaping + deck_count - 1;
}

/* The variants for one shaping: with each number of decks, so that a fade never has to wait. */
static unsigned variants_for(enum shaping shaping) {
	return (VARIANT_BIT(DECK_COUNT) - 1) << variant_for(shaping, 1);
}

void presenter_init(struct presenter *presenter, struct gpu *gpu, int width, int height) {
	*presenter = (struct presenter){.gpu = gpu, .width = width, .height = height};
	limiter_init(&presenter->limiter, gpu, width, height);
	grade_init(&presenter->grade, gpu, width, height);
	screen_textures_init(&presenter->textures, gpu);
	programs_get(gpu, &present_passes, variant_for(SHAPING_NONE, 1));
}

void presenter_finish(struct presenter *presenter) {
	limiter_finish(&presenter->limiter);
	grade_finish(&presenter->grade);
	screen_textures_finish(&presenter->textures);
}

bool presenter_load_masks(struct presenter *presenter, const struct layout *layout) {
	presenter->gpu->failed = false;
	screen_textures_load(&presenter->textures, layout);
	return !presenter->gpu->failed;
}

bool presenter_compile(struct presenter *presenter, const struct layout *layout, bool live) {
	unsigned needed = variants_for(SHAPING_NONE);
	for (int i = 0; i < layout->count; i++) {
		needed |= variants_for(screen_middle_shaping(&layout->views[i]));
		needed |= screen_has_border(&layout->views[i]) ? variants_for(SHAPING_EDGED) : 0;
	}
	while (live && !programs_ready(presenter->gpu, &present_passes, needed)) {
		programs_wait(presenter->gpu);
	}
	presenter->gpu->failed = false;
	for (int i = 0; i < pass_variant_count(&present_passes); i++) {
		if (needed & VARIANT_BIT(i)) {
			programs_get(presenter->gpu, &present_passes, i);
		}
	}
	return !presenter->gpu->failed;
}

/* The size at which the flash limiter keeps a frame: that of the largest picture. */
static struct screen_size history_size(const struct composition *composition) {
	struct screen_size largest = {0};
	for (int i = 0; i < composition->deck_count; i++) {
		const struct mix_input *deck = &composition->decks[i];
		struct screen_size own = mix_input_is_raster(deck)
			? (struct screen_size){deck->raster.width, deck->raster.height}
			: (struct screen_size){deck->width, deck->height};
		largest = own.width > largest.width ? own : largest;
	}
	return largest;
}

void presenter_advance(struct presenter *presenter, const struct composition *composition) {
	struct limiter *limiter = &presenter->limiter;
	if (composition_is_raster(composition)) {
		grade_update(&presenter->grade, composition);
	}
	if (!composition->limit_flashes) {
		limiter_skip(limiter);
		compute_barrier();
		return;
	}
	struct screen_size kept = history_size(composition);
	composition_use(composition, limiter->programs[LIMITER_MEASURE], DECK_COUNT, true);
	limiter_measure(limiter, ns_to_seconds(composition->elapsed), kept.width, kept.height);
	composition_use(composition, limiter->programs[LIMITER_PATTERN], DECK_COUNT, false);
	limiter_watch(limiter);
	enum limiter_pass record = LIMITER_RECORD;
	if (composition_is_raster(composition)) {
		record = LIMITER_RECORD_RASTER + composition->deck_count - 1;
		grade_use(&presenter->grade, composition, limiter->programs[record]);
	} else {
		composition_use(composition, limiter->programs[record], DECK_COUNT, false);
	}
	limiter_record(limiter, record, kept.width, kept.height);
}

static void draw_part(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target, enum screen_part part) {
	enum shaping shaping = part == SCREEN_BORDER ? SHAPING_EDGED : screen_middle_shaping(view);
	const GLuint *programs = programs_get(
		presenter->gpu, &present_passes, variant_for(shaping, composition->deck_count));
	if (!programs[PASS_ANY_PATH] || !programs[PASS_RASTER] || !programs[PASS_RASTER_PLAIN]) {
		return;
	}
	limiter_bind(&presenter->limiter);
	if (!composition_is_raster(composition)) {
		composition_use(composition, programs[PASS_ANY_PATH], composition->deck_count, false);
		screen_draw(&presenter->textures, view, target, shaping, part);
		return;
	}
	bool plain = part == SCREEN_MIDDLE && screen_is_plain(view);
	if (plain) {
		grade_use(&presenter->grade, composition, programs[PASS_RASTER_PLAIN]);
		glUniform1i(LOCATION_SKIPPED_HOLDING, SKIPPED_IF_HOLDING);
		screen_draw_plain(view, target);
	}
	grade_use(&presenter->grade, composition, programs[PASS_RASTER]);
	glUniform1i(LOCATION_SKIPPED_HOLDING, plain ? SKIPPED_UNLESS_HOLDING : NEVER_SKIPPED);
	screen_draw(&presenter->textures, view, target, shaping, plain ? SCREEN_RARE_MIDDLE : part);
}

void presenter_show(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target) {
	screen_begin(view, target);
	draw_part(presenter, composition, view, target, SCREEN_MIDDLE);
	if (screen_has_border(view)) {
		draw_part(presenter, composition, view, target, SCREEN_BORDER);
	}
}

/* The view without the mask, or without the border, if the programs for that are not yet ready. */
static struct screen_view ready_part(struct presenter *presenter, struct screen_view view) {
	struct gpu *gpu = presenter->gpu;
	if (view.projection.mask.pixels &&
		!programs_ready(gpu, &present_passes, variants_for(SHAPING_MASKED))) {
		view.projection.mask.pixels = NULL;
	}
	if (screen_has_border(&view) &&
		!programs_ready(gpu, &present_passes, variants_for(SHAPING_EDGED))) {
		screen_remove_edges(&view);
		view.projection.keystone = projection_plain.keystone;
	}
	return view;
}

/*
 * A driver may finish a program only when it first draws into a framebuffer of this kind. So each
 * kind of view is also drawn once with the other number of decks, and the frame then covers that.
 * For a kind that is new in mid-show, this is done in its second frame, so that neither is late.
 */
static void draw_other_variant(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target) {
	unsigned kind = 1U << (4 * screen_middle_shaping(view) + 2 * screen_has_border(view) +
						composition_is_raster(composition));
	bool due = presenter->kinds_shown == 0 || presenter->kinds_shown & kind;
	if (due && !(presenter->kinds_primed & kind)) {
		presenter->kinds_primed |= kind;
		struct composition other = *composition;
		/* In a fade between the paths, only the compute path's deck is of this kind when alone. */
		int kept = mix_input_is_raster(&other.decks[0]) ? composition->deck_count - 1 : 0;
		other.decks[0] = other.decks[1] = composition->decks[kept];
		other.deck_count = composition->deck_count == 1 ? DECK_COUNT : 1;
		presenter_show(presenter, &other, view, target);
	}
	presenter->kinds_shown |= kind;
}

void presenter_show_live(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target) {
	struct screen_view ready = ready_part(presenter, *view);
	draw_other_variant(presenter, composition, &ready, target);
	presenter_show(presenter, composition, &ready, target);
}

void presenter_draw(
	struct presenter *presenter, const struct composition *composition, GLuint framebuffer) {
	struct screen_view whole = view_of_wall(presenter->width, presenter->height);
	presenter_advance(presenter, composition);
	presenter_show(presenter, composition, &whole,
		&(struct screen_target){WHOLE_WALL, framebuffer, whole.width, whole.height, 0});
}
