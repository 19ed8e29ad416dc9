/* Runs the flash limiter and the last pass, in the variant that each screen's view needs. */
#include "render/present.h"

#include "base/clock.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The share of a dissolve by which its first pixels lead its last. */
#define DISSOLVE_LEAD 0.8

/* The uniforms of shaders/render/compose.glsl. The looks have an element for each deck. */
enum {
	LOCATION_LOOKS,
	LOCATION_FADE = LOCATION_LOOKS + DECK_COUNT,
	LOCATION_MASTER,
};

#define PICTURE_TEXTURE_UNITS 0
#define GLOW_TEXTURE_UNITS 2
#define COVER_TEXTURE_UNITS 5

static const struct pass pass = {
	.path = "render/present.frag",
	.vertex = "render/present.vert",
	.options = "MASK_IMAGE MASK_EDGES DECKS",
	.rarely_uses = "hold history",
};

/* These are in the order that variant_for counts them. */
static const char *const variants[] = {"DECKS=1", "DECKS=2", "MASK_IMAGE DECKS=1",
	"MASK_IMAGE DECKS=2", "MASK_IMAGE MASK_EDGES DECKS=1", "MASK_IMAGE MASK_EDGES DECKS=2", NULL};

const struct pass_list present_passes = {
	.name = "present",
	.passes = &pass,
	.count = 1,
	.variants = variants,
	.textures = screen_pass_textures,
	.includes = {&limiter_passes},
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
	screen_textures_init(&presenter->textures, gpu);
	programs_get(gpu, &present_passes, variant_for(SHAPING_NONE, 1));
}

void presenter_finish(struct presenter *presenter) {
	limiter_finish(&presenter->limiter);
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

/*
 * Sets all that compose.glsl declares, for a program that takes this many decks. If the composition
 * has fewer, its deck is repeated. With `small`, the program reads the decks' small pictures.
 */
static void use_composition(
	GLuint program, const struct composition *composition, int decks, bool small) {
	glUseProgram(program);
	for (int i = 0; i < decks; i++) {
		const struct mix_input *deck = &composition->decks[i % composition->deck_count];
		bind_texture(PICTURE_TEXTURE_UNITS + i, small ? deck->small_copies->small : deck->picture);
		bind_texture(GLOW_TEXTURE_UNITS + i, deck->small_copies->blurred);
		if (small) {
			bind_texture(COVER_TEXTURE_UNITS + i, deck->small_copies->cover);
		}
		mix_input_set_look(deck, LOCATION_LOOKS + i);
	}
	if (decks > 1) {
		double lead = composition->dissolve ? DISSOLVE_LEAD : 0;
		glUniform2f(LOCATION_FADE, (float)((composition->progress - lead / 2) / (1 - lead)),
			(float)(lead / 2 / (1 - lead)));
	}
	glUniform1f(LOCATION_MASTER, (float)(1 - clamp(composition->dim, 0, 1)));
}

void presenter_advance(struct presenter *presenter, const struct composition *composition) {
	struct limiter *limiter = &presenter->limiter;
	if (!composition->limit_flashes) {
		limiter_skip(limiter);
		return;
	}
	const struct mix_input *largest = composition->decks;
	for (int i = 1; i < composition->deck_count; i++) {
		largest = composition->decks[i].width > largest->width ? &composition->decks[i] : largest;
	}
	use_composition(limiter->programs[LIMITER_MEASURE], composition, DECK_COUNT, true);
	limiter_measure(limiter, ns_to_seconds(composition->elapsed), largest->width, largest->height);
	use_composition(limiter->programs[LIMITER_PATTERN], composition, DECK_COUNT, false);
	limiter_watch(limiter);
	use_composition(limiter->programs[LIMITER_RECORD], composition, DECK_COUNT, false);
	limiter_record(limiter, largest->width, largest->height);
}

void presenter_show(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target) {
	screen_begin(view, target);
	for (int border = 0; border <= screen_has_border(view); border++) {
		enum shaping shaping = border ? SHAPING_EDGED : screen_middle_shaping(view);
		GLuint program = *programs_get(
			presenter->gpu, &present_passes, variant_for(shaping, composition->deck_count));
		if (program) {
			use_composition(program, composition, composition->deck_count, false);
			limiter_bind(&presenter->limiter);
			screen_draw(&presenter->textures, view, target, shaping, border);
		}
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
	unsigned kind = 1U << (2 * screen_middle_shaping(view) + screen_has_border(view));
	bool due = presenter->kinds_shown == 0 || presenter->kinds_shown & kind;
	if (due && !(presenter->kinds_primed & kind)) {
		presenter->kinds_primed |= kind;
		struct composition other = *composition;
		other.decks[1] = other.decks[0];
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
