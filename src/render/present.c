#include "render/present.h"

#include "base/clock.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The share of a dissolve by which its first pixels lead its last. */
#define DISSOLVE_LEAD 0.8

/* As in shaders/render/compose.glsl and present.frag. */
enum {
	LOCATION_LOOK,
	LOCATION_FADE = LOCATION_LOOK + 2,
	LOCATION_MASTER,
};

#define COVER_TEXTURE_UNIT 5

GLuint presenter_program(struct presenter *presenter, enum shaping shaping, int decks) {
	static const char *const defines[SHAPING_COUNT][2] = {
		[SHAPING_NONE] = {"", "TWO_DECKS"},
		[SHAPING_MASKED] = {"MASKED", "MASKED TWO_DECKS"},
		[SHAPING_EDGED] = {"MASKED EDGED", "MASKED EDGED TWO_DECKS"},
	};
	GLuint *program = &presenter->programs[shaping][decks - 1];
	if (!*program) {
		*program = program_get(presenter->limiter.pool.gpu, "render/present.frag",
			&(struct shader_options){
				.defines = defines[shaping][decks - 1], .vertex = "render/present.vert"});
	}
	return *program;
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

/* Sets all that compose.glsl declares, for a program that takes this many decks. */
static void use_composition(
	GLuint program, const struct composition *composition, int decks, bool small) {
	glUseProgram(program);
	for (int i = 0; i < decks; i++) {
		const struct layer *layer = &composition->layers[i % composition->layer_count];
		bind_texture(2 * i, small ? layer->canvas->small : layer->canvas->picture);
		bind_texture(2 * i + 1, layer->canvas->glow[0]);
		if (small) {
			bind_texture(COVER_TEXTURE_UNIT + i, layer->canvas->cover);
		}
		double sharp = layer->brightness / (1 + layer->glow);
		glUniform3f(LOCATION_LOOK + i, (float)sharp, (float)(sharp * layer->glow),
			(float)(4 * layer->vignette));
	}
	if (decks == 2) {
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
	const struct canvas *first = composition->layers[0].canvas;
	const struct canvas *last = composition->layers[composition->layer_count - 1].canvas;
	const struct canvas *larger = last->width > first->width ? last : first;
	use_composition(limiter->programs.measure, composition, 2, true);
	limiter_measure(limiter, ns_to_seconds(composition->elapsed), larger->width, larger->height);
	use_composition(limiter->programs.pattern, composition, 2, false);
	limiter_watch(limiter);
	use_composition(limiter->programs.record, composition, 2, false);
	limiter_record(limiter, larger->width, larger->height);
}

void presenter_show(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target) {
	screen_begin(view, target);
	for (int border = 0; border <= screen_has_border(view); border++) {
		enum shaping shaping = border ? SHAPING_EDGED : screen_middle_shaping(view);
		GLuint program = presenter_program(presenter, shaping, composition->layer_count);
		if (program) {
			use_composition(program, composition, composition->layer_count, false);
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
