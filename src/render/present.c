#include "render/present.h"

#include "base/clock.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The share of a dissolve by which its first pixels lead its last. */
#define DISSOLVE_LEAD 0.8

/* The uniforms and texture units of shaders/render/compose.glsl. Each deck has one of each plural.
 */
enum {
	LOCATION_LOOKS,
	LOCATION_FADE = LOCATION_LOOKS + DECKS_MAX,
	LOCATION_MASTER,
};

#define PICTURE_TEXTURE_UNITS 0
#define GLOW_TEXTURE_UNITS 2
#define COVER_TEXTURE_UNITS 5

static const struct pass pass = {
	.path = "render/present.frag",
	.vertex = "render/present.vert",
	.options = "MASK_IMAGE MASK_EDGES DECKS",
	.rarely_reads = "hold history",
};

/* In the order of variant_for. */
static const char *const variants[] = {"DECKS=1", "DECKS=2", "MASK_IMAGE DECKS=1",
	"MASK_IMAGE DECKS=2", "MASK_IMAGE MASK_EDGES DECKS=1", "MASK_IMAGE MASK_EDGES DECKS=2", NULL};

const struct pass_list present_passes = {
	.name = "present",
	.passes = &pass,
	.count = 1,
	.variants = variants,
	.includes = {&limiter_passes},
};

static int variant_for(enum shaping shaping, int deck_count) {
	return DECKS_MAX * (int)shaping + deck_count - 1;
}

GLuint presenter_program(struct presenter *presenter, enum shaping shaping, int decks) {
	return *programs_get(presenter->limiter.pool.gpu, &present_passes, variant_for(shaping, decks));
}

static void build_for(struct presenter *presenter, const struct screen_view *view) {
	for (int decks = 1; decks <= 2; decks++) {
		presenter_program(presenter, screen_middle_shaping(view), decks);
		if (screen_has_border(view)) {
			presenter_program(presenter, SHAPING_EDGED, decks);
		}
	}
}

void presenter_init(struct presenter *presenter, struct gpu *gpu, int width, int height) {
	*presenter = (struct presenter){.width = width, .height = height};
	limiter_init(&presenter->limiter, gpu, width, height);
	screen_textures_init(&presenter->textures, gpu);
	struct screen_view whole = view_of_wall(width, height);
	build_for(presenter, &whole);
}

void presenter_finish(struct presenter *presenter) {
	limiter_finish(&presenter->limiter);
	screen_textures_finish(&presenter->textures);
}

void presenter_load(struct presenter *presenter, const struct layout *layout) {
	screen_textures_load(&presenter->textures, layout);
	for (int i = 0; i < layout->count; i++) {
		build_for(presenter, &layout->views[i]);
	}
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
	use_composition(limiter->programs[LIMITER_MEASURE], composition, DECKS_MAX, true);
	limiter_measure(limiter, ns_to_seconds(composition->elapsed), largest->width, largest->height);
	use_composition(limiter->programs[LIMITER_PATTERN], composition, DECKS_MAX, false);
	limiter_watch(limiter);
	use_composition(limiter->programs[LIMITER_RECORD], composition, DECKS_MAX, false);
	limiter_record(limiter, largest->width, largest->height);
}

void presenter_show(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target) {
	screen_begin(view, target);
	for (int border = 0; border <= screen_has_border(view); border++) {
		enum shaping shaping = border ? SHAPING_EDGED : screen_middle_shaping(view);
		GLuint program = presenter_program(presenter, shaping, composition->deck_count);
		if (program) {
			use_composition(program, composition, composition->deck_count, false);
			limiter_bind(&presenter->limiter);
			screen_draw(&presenter->textures, view, target, shaping, border);
		}
	}
}

void presenter_draw(
	struct presenter *presenter, const struct composition *composition, GLuint framebuffer) {
	struct screen_view whole = view_of_wall(presenter->width, presenter->height);
	presenter_advance(presenter, composition);
	presenter_show(presenter, composition, &whole,
		&(struct screen_target){WHOLE_WALL, framebuffer, whole.width, whole.height, 0});
}
