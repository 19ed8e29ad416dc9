/* Checks the overlay's quads against the same blend on the CPU. */
#include "fixture.h"

#include "display/layout.h"
#include "gpu/render_target.h"
#include "render/overlay.h"

#define WIDTH 96
#define HEIGHT 40
#define GROUND 0.8
/* This must match shaders/render/overlay.frag. */
#define EDGE_LIFT 0.8

static struct draw_list list;

/* Returns the red channel at a pixel of the upright picture. */
static double reference(int x, int y) {
	double red = 255 * GROUND;
	for (const struct quad *quad = list.quads; quad < list.quads + list.count; quad++) {
		int u = x - (int)quad->x, v = y - (int)quad->y;
		double cover = u >= 0 && v >= 0 && u < (int)quad->width && v < (int)quad->height;
		if (cover > 0 && quad->atlas_x >= 0) {
			int at = ((int)quad->atlas_y + v) * list.font->width + (int)quad->atlas_x + u;
			cover = pow(list.font->atlas[at] / 255.0, EDGE_LIFT);
		}
		red = mix(red, quad->colour[0], cover * quad->colour[3] / 255);
	}
	return red;
}

static void assert_drawn_when_turned(const struct overlay *overlay, int turns) {
	int width = turns % 2 ? HEIGHT : WIDTH, height = turns % 2 ? WIDTH : HEIGHT;
	struct render_target target;
	assert_true(render_target_init(&target, gpu, width, height));
	glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
	glClearBufferfv(GL_COLOR, 0, (const float[]){GROUND, GROUND, GROUND, 1});
	glViewport(0, 0, width, height);
	struct screen_view view = view_of_wall(WIDTH, HEIGHT);
	view.rotate = 90 * turns;
	overlay_draw(overlay, &list, view_to_viewport(&view));
	uint8_t *pixels = scratch((size_t)4 * WIDTH * HEIGHT);
	assert_true(render_target_read(&target, pixels));
	render_target_finish(&target, gpu);
	for (int y = 0; y < HEIGHT; y++) {
		for (int x = 0; x < WIDTH; x++) {
			int columns[] = {x, HEIGHT - 1 - y, WIDTH - 1 - x, y};
			int rows[] = {y, x, HEIGHT - 1 - y, WIDTH - 1 - x};
			const uint8_t *pixel =
				pixels + 4 * ((height - 1 - rows[turns]) * width + columns[turns]);
			assert_near(pixel[0], reference(x, y), 2.5);
			assert_int_equal(pixel[3], 255);
		}
	}
}

TEST(boxes_and_letters_land_on_their_pixels_at_every_rotation) {
	struct font *font = font_create(14, FONT_BLOCKING);
	assert_non_null(font);
	struct overlay overlay;
	size_t bytes = gpu->bytes;
	assert_true(overlay_init(&overlay, gpu) && overlay_set_font(&overlay, font));
	list = (struct draw_list){font, WIDTH, HEIGHT, .opacity = 0.9};
	draw_list_box(&list, (struct box){3, 2, 70, 25}, 0x102030d0, 0, 0);
	struct pen white = {.colour = 0xffffffff};
	/* ASCII takes a quad for each letter, and other text is shaped into one quad. */
	draw_list_text(&list, (struct box){6, 4, 90, 20}, white, "Fjord");
	assert_int_equal(list.count, 6);
	draw_list_text(&list, (struct box){48, 18, 48, 20}, white, "Fjørd");
	assert_int_equal(list.count, 7);
	for (int turns = 0; turns < 4; turns++) {
		assert_drawn_when_turned(&overlay, turns);
	}
	GLint vertex_array;
	glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &vertex_array);
	assert_true(vertex_array == 0 && !glIsEnabled(GL_BLEND));
	overlay_finish(&overlay);
	assert_int_equal(gpu->bytes, bytes);
	font_destroy(font);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(boxes_and_letters_land_on_their_pixels_at_every_rotation),
	};
	return RUN_GPU_TESTS(tests);
}
