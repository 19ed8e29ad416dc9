/* Fills the text atlas: single glyphs at the start, and shaped lines on demand in a cache. */
#include "render/font.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

#include "base/loop.h"
#include "base/maths.h"
#include "render/typesetter.h"

/* These are in ems of the body style. The atlas is made of rows that fit either style. */
#define LARGE_SIZE 1.6
#define ATLAS_WIDTH 32
#define ROW_HEIGHT 2.1
#define ROW_BASELINE 1.55
/* The rows at the top, which hold the glyphs of single characters. */
#define GLYPH_ROWS 7

#define ASCII_COUNT ('~' - ' ' + 1)
/* The overlay's own text uses these besides ASCII. */
static const uint32_t signs[] = {U'°', U'·', U'×', U'–', U'…', U'←', U'↑', U'→', U'↓'};
#define GLYPH_COUNT (ASCII_COUNT + COUNT_OF(signs))

enum line_state {
	LINE_EMPTY,
	LINE_PENDING, /* only the thread may touch its result and its row of the atlas */
	LINE_READY,
};

/* One cached line, which has one row of the atlas. */
struct cached_line {
	_Atomic enum line_state state;
	struct typeset_request request;
	struct shaped_line line;
	uint64_t last_used;
	bool changed;
};

struct font_cache {
	struct typesetter *typesetter;
	int row_height, baseline;
	struct glyph glyphs[FONT_STYLE_COUNT][GLYPH_COUNT];
	bool glyphs_changed;
	struct cached_line lines[FONT_CACHED_LINES];
	uint64_t uses;

	bool has_thread;
	pthread_t thread;
	sem_t wake;
	atomic_bool stopping;
};

/* Draws into the atlas at `x` in the given row, and up to the row's right end. */
static struct shaped_line typeset(
	const struct font *font, const struct typeset_request *request, int x, int row) {
	const struct font_cache *cache = font->cache;
	int y = row * cache->row_height;
	struct typeset_cell cell = {font->atlas + (size_t)y * (size_t)font->width + x, font->width - x,
		cache->row_height, font->width, cache->baseline};
	struct typeset_result result = typesetter_draw(cache->typesetter, request, cell);
	return (struct shaped_line){
		{x, y + result.ink_top, result.ink_width, result.ink_height, result.left,
			result.ink_top - cache->baseline, result.advance},
		result.line_count,
	};
}

static void draw_glyphs(struct font *font) {
	int x = 0, row = 0;
	for (int style = 0; style < FONT_STYLE_COUNT; style++) {
		for (size_t i = 0; i < GLYPH_COUNT; i++) {
			/* No character is much wider than an em. */
			if (x + 1.25 * font->sizes[style] > font->width) {
				x = 0;
				row++;
			}
			if (row == GLYPH_ROWS) {
				return;
			}
			struct typeset_request request = {
				.size = font->sizes[style], .width = font->width, .max_lines = 1};
			uint32_t character = i < ASCII_COUNT ? ' ' + (uint32_t)i : signs[i - ASCII_COUNT];
			u8_uctomb((uint8_t *)request.text, character, sizeof(request.text));
			struct glyph glyph = typeset(font, &request, x, row).glyph;
			font->cache->glyphs[style][i] = glyph;
			x += glyph.width + 1;
		}
	}
}

static struct atlas_rows rows_of(const struct font *font, int first_row, int row_count) {
	int height = font->cache->row_height, top = first_row * height;
	return (struct atlas_rows){
		font->atlas + (size_t)top * (size_t)font->width, top, row_count * height};
}

static void shape_pending_lines(const struct font *font) {
	size_t row_bytes = (size_t)font->cache->row_height * (size_t)font->width;
	for (int i = 0; i < FONT_CACHED_LINES; i++) {
		struct cached_line *cached = &font->cache->lines[i];
		if (cached->state == LINE_PENDING) {
			memset(font->atlas + (size_t)(GLYPH_ROWS + i) * row_bytes, 0, row_bytes);
			cached->line = typeset(font, &cached->request, 0, GLYPH_ROWS + i);
			cached->state = LINE_READY;
		}
	}
}

static void *run_thread(void *data) {
	const struct font *font = data;
	while (!font->cache->stopping) {
		shape_pending_lines(font);
		sem_wait(&font->cache->wake);
	}
	return NULL;
}

struct font *font_create(int size, enum font_mode mode) {
	struct font *font = calloc(1, sizeof(*font));
	struct font_cache *cache = calloc(1, sizeof(*cache));
	if (!font || !cache) {
		free(font);
		free(cache);
		return NULL;
	}
	cache->row_height = (int)ceil(ROW_HEIGHT * size);
	cache->baseline = (int)ceil(ROW_BASELINE * size);
	cache->typesetter = typesetter_create();
	sem_init(&cache->wake, 0, 0);
	*font = (struct font){
		.sizes = {size, (int)lround(LARGE_SIZE * size)},
		.width = ATLAS_WIDTH * size,
		.height = (GLYPH_ROWS + FONT_CACHED_LINES) * cache->row_height,
		.cache = cache,
	};
	font->atlas = calloc((size_t)font->width, (size_t)font->height);
	bool created = cache->typesetter && font->atlas;
	if (created) {
		draw_glyphs(font);
	}
	if (created && mode == FONT_THREADED) {
		created = cache->has_thread = loop_start_thread(&cache->thread, run_thread, font);
	}
	if (!created) {
		font_destroy(font);
		return NULL;
	}
	return font;
}

void font_destroy(struct font *font) {
	if (!font) {
		return;
	}
	struct font_cache *cache = font->cache;
	if (cache->has_thread) {
		cache->stopping = true;
		sem_post(&cache->wake);
		pthread_join(cache->thread, NULL);
	}
	if (cache->typesetter) {
		typesetter_destroy(cache->typesetter);
	}
	sem_destroy(&cache->wake);
	free(cache);
	free(font->atlas);
	free(font);
}

const struct glyph *font_glyph(const struct font *font, enum font_style style, uint32_t character) {
	const struct glyph *glyphs = font->cache->glyphs[style];
	if (character >= ' ' && character <= '~') {
		return &glyphs[character - ' '];
	}
	for (size_t i = 0; i < COUNT_OF(signs); i++) {
		if (signs[i] == character) {
			return &glyphs[ASCII_COUNT + i];
		}
	}
	return NULL;
}

/* The line with this request, or else the least recently used one that is not pending. */
static struct cached_line *find_line(
	struct font_cache *cache, const struct typeset_request *request) {
	struct cached_line *oldest = NULL;
	for (struct cached_line *cached = cache->lines; cached < cache->lines + FONT_CACHED_LINES;
		 cached++) {
		if (memcmp(&cached->request, request, sizeof(*request)) == 0) {
			return cached;
		}
		if (cached->state != LINE_PENDING && (!oldest || cached->last_used < oldest->last_used)) {
			oldest = cached;
		}
	}
	return oldest;
}

const struct shaped_line *font_shape_line(struct font *font, enum font_style style,
	const char *text, int width, int max_lines, int line) {
	struct font_cache *cache = font->cache;
	struct typeset_request request = {.size = font->sizes[style],
		.width = (int)clamp(width, 0, font->width),
		.max_lines = max_lines,
		.line = line};
	snprintf(request.text, sizeof(request.text), "%s", text);
	struct cached_line *cached = find_line(cache, &request);
	if (!cached) {
		return NULL;
	}
	cached->last_used = ++cache->uses;
	if (memcmp(&cached->request, &request, sizeof(request)) != 0) {
		cached->request = request;
		cached->changed = true;
		cached->state = LINE_PENDING;
		if (cache->has_thread) {
			sem_post(&cache->wake);
		} else {
			shape_pending_lines(font);
		}
	}
	return cached->state == LINE_READY ? &cached->line : NULL;
}

void font_mark_all_changed(struct font *font) {
	font->cache->glyphs_changed = true;
	for (int i = 0; i < FONT_CACHED_LINES; i++) {
		font->cache->lines[i].changed = true;
	}
}

bool font_next_change(struct font *font, struct atlas_rows *rows) {
	struct font_cache *cache = font->cache;
	if (cache->glyphs_changed) {
		cache->glyphs_changed = false;
		*rows = rows_of(font, 0, GLYPH_ROWS);
		return true;
	}
	for (int i = 0; i < FONT_CACHED_LINES; i++) {
		struct cached_line *cached = &cache->lines[i];
		if (cached->changed && cached->state == LINE_READY) {
			cached->changed = false;
			*rows = rows_of(font, GLYPH_ROWS + i, 1);
			return true;
		}
	}
	return false;
}
