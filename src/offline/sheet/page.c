#define LOG_MODULE "sheet"
#include "offline/sheet/page.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/maths.h"
#include "config/limits.h"
#include "display/layout.h"

#define BACKGROUND 0x1c
#define BRIGHT 0xf2f2f2ff
#define DIM 0xa4a4a4ff
#define ALARM 0xff8070ff
/* A caption has the preset's name, and then its description or a line for each sweep. */
#define CAPTION_LINES (1 + SWEEPS_MAX)
#define EMS_ACROSS 32
#define CAPTION_SIZE_MIN 11
#define PIXELS_MAX 250e6
#define GAMMA 2.2

static bool init_captions(struct sheet_page *page, struct gpu *gpu, int size) {
	page->font = font_create(size, FONT_BLOCKING);
	if (!page->font) {
		log_error("there is no font for the captions; run `apt install fonts-dejavu-core`");
		return false;
	}
	return overlay_init(&page->overlay, gpu) && overlay_set_font(&page->overlay, page->font) &&
		render_target_init(
			&page->caption, gpu, page->tile_width, CAPTION_LINES * page->line + page->gap / 3);
}

bool sheet_page_init(struct sheet_page *page, struct gpu *gpu, const struct sheet_plan *plan,
	int tile_width, int tile_height) {
	int size = (int)clamp(round((double)tile_width / EMS_ACROSS), CAPTION_SIZE_MIN, FONT_SIZE_MAX);
	*page = (struct sheet_page){
		.tile_width = tile_width, .tile_height = tile_height, .gap = size, .line = size * 4 / 3};
	if (!init_captions(page, gpu, size)) {
		return false;
	}
	struct box beyond =
		sheet_page_tile_box(page, &(struct tile){.column = plan->columns, .row = plan->rows});
	page->width = (int)beyond.x;
	page->height = (int)beyond.y;
	if (beyond.x * beyond.y > PIXELS_MAX) {
		log_error("a sheet of %dx%d pixels is too large; choose a smaller --tile, or fewer presets",
			page->width, page->height);
		return false;
	}
	size_t bytes = (size_t)page->width * (size_t)page->height * 4;
	page->pixels = malloc(bytes);
	page->draw_list = malloc(sizeof(*page->draw_list));
	if (!page->pixels || !page->draw_list) {
		log_error("out of memory; choose a smaller --tile, or fewer presets");
		return false;
	}
	memset(page->pixels, BACKGROUND, bytes);
	return true;
}

void sheet_page_finish(struct sheet_page *page) {
	if (page->caption.framebuffer) {
		render_target_finish(&page->caption, page->overlay.gpu);
	}
	overlay_finish(&page->overlay);
	free(page->draw_list);
	font_destroy(page->font);
	free(page->pixels);
}

struct box sheet_page_tile_box(const struct sheet_page *page, const struct tile *tile) {
	return (struct box){
		page->gap + tile->column * (page->tile_width + page->gap),
		page->gap + tile->row * (page->tile_height + page->caption.height + page->gap),
		page->tile_width,
		page->tile_height,
	};
}

/* The mean light over an area of the frame. A mean of the encoded values would dim thin lines. */
static void average(
	const struct frame *frame, const double light[256], struct box area, uint8_t *out) {
	double sums[3] = {0};
	double right = fmin(area.x + area.width, frame->width),
		   top = fmin(area.y + area.height, frame->height);
	for (int y = (int)area.y; y < top; y++) {
		double share = fmin(y + 1, top) - fmax(y, area.y);
		for (int x = (int)area.x; x < right; x++) {
			const uint8_t *pixel =
				frame->pixels + 4 * ((size_t)y * (size_t)frame->width + (size_t)x);
			double weight = share * (fmin(x + 1, right) - fmax(x, area.x));
			for (int i = 0; i < 3; i++) {
				sums[i] += weight * light[pixel[i]];
			}
		}
	}
	for (int i = 0; i < 3; i++) {
		out[i] = (uint8_t)lround(pow(sums[i] / (area.width * area.height), 1 / GAMMA));
	}
}

static void paste(struct sheet_page *page, const struct frame *frame, struct box place) {
	double light[256];
	for (size_t i = 0; i < COUNT_OF(light); i++) {
		light[i] = pow((double)i, GAMMA);
	}
	double across = frame->width / place.width, up = frame->height / place.height;
	size_t bottom = (size_t)(page->height - place.y - place.height);
	for (int y = 0; y < place.height; y++) {
		uint8_t *out =
			page->pixels + 4 * ((bottom + (size_t)y) * (size_t)page->width + (size_t)place.x);
		for (int x = 0; x < place.width; x++, out += 4) {
			average(frame, light, (struct box){x * across, y * up, across, up}, out);
		}
	}
}

/* The value is what tells tiles apart, so if the line is too long, the key is shortened. */
static void write_setting(struct draw_list *list, struct box line, const char *setting) {
	char key[LIMIT_NAME * 2], value[LIMIT_STRING];
	int length = (int)strcspn(setting, "=");
	snprintf(key, sizeof(key), "%.*s", length, setting);
	snprintf(value, sizeof(value), " = %s", setting + length + 1);
	struct box room = line;
	room.width = fmax(line.width / 3, line.width - draw_list_measure(list, FONT_BODY, value));
	double used = draw_list_text(list, room, (struct pen){.colour = DIM}, key);
	line.x += used;
	line.width -= used;
	draw_list_text(list, line, (struct pen){.colour = BRIGHT}, value);
}

static void write_caption(const struct sheet_page *page, const struct tile *tile, bool failed) {
	const struct preset *preset = tile->preset;
	struct draw_list *list = page->draw_list;
	*list = (struct draw_list){page->font, page->caption.width, page->caption.height, .opacity = 1};
	struct box line = {0, list->height - CAPTION_LINES * page->line, list->width, page->line};
	double used = draw_list_text(list, line,
					  (struct pen){.colour = tile->settings[0] ? DIM : BRIGHT}, preset->name) +
		page->gap;
	draw_list_text(list, (struct box){used, line.y, line.width - used, line.height},
		(struct pen){.colour = failed ? ALARM : DIM, .alignment = ALIGN_RIGHT},
		failed ? "cannot run" : preset->system->name);
	line.y += line.height;
	if (!tile->settings[0] && preset->description) {
		draw_list_paragraph(list, line, CAPTION_LINES - 1, DIM, preset->description);
	}
	for (int i = 0; i < SWEEPS_MAX && tile->settings[i]; i++) {
		write_setting(list, line, tile->settings[i]);
		line.y += line.height;
	}
}

bool sheet_page_add(struct sheet_page *page, const struct tile *tile, const struct frame *frame) {
	struct box place = sheet_page_tile_box(page, tile);
	if (frame) {
		paste(page, frame, place);
	}
	const struct render_target *caption = &page->caption;
	uint8_t *pixels = malloc((size_t)caption->width * (size_t)caption->height * 4);
	if (!pixels) {
		log_error("out of memory; choose a smaller --tile");
		return false;
	}
	write_caption(page, tile, !frame);
	glBindFramebuffer(GL_FRAMEBUFFER, caption->framebuffer);
	glClearBufferfv(GL_COLOR, 0,
		(const float[]){BACKGROUND / 255.0F, BACKGROUND / 255.0F, BACKGROUND / 255.0F, 1});
	struct screen_view upright = view_of_wall(caption->width, caption->height);
	glViewport(0, 0, caption->width, caption->height);
	overlay_draw(&page->overlay, page->draw_list, view_to_viewport(&upright));
	bool read = render_target_read(caption, pixels);
	if (read) {
		paste(page, &(struct frame){pixels, caption->width, caption->height},
			(struct box){place.x, place.y + place.height, caption->width, caption->height});
	}
	free(pixels);
	return read;
}
