#include "fixture.h"

#include "player/load/loader.h"
#include "unit.h"

struct gpu *gpu;
struct render_target target;
struct player *player;

int fixture_open(void **state) {
	(void)state;
	gpu = gpu_create_headless();
	return gpu && render_target_init(&target, gpu, WIDTH, HEIGHT) ? 0 : -1;
}

int fixture_close(void **state) {
	(void)state;
	player_destroy(player);
	player = NULL;
	render_target_finish(&target, gpu);
	bool clean = gpu->bytes == 0 && glGetError() == GL_NO_ERROR;
	gpu_destroy(gpu);
	return clean ? 0 : -1;
}

void compile_show(const struct show *show) {
	const struct sizing on_compute_path = {.config.gpu = gpu};
	for (size_t i = 0; i < show->all_preset_count; i++) {
		preset_programs_wait(&on_compute_path, show->all_presets[i]);
	}
}

void play(int frames) {
	for (int i = 0; i < frames; i++) {
		assert_true(player_advance(player, FRAME, 0));
		player_present(player, target.framebuffer);
		glFinish();
		player_prepare(player, FRAME / 2);
	}
}

struct sequencer_view view(void) {
	return sequencer_view(player_sequencer(player));
}

double mean_level(void) {
	static uint8_t pixels[WIDTH * HEIGHT * 4];
	assert_true(render_target_read(&target, pixels));
	double sum = 0;
	for (size_t i = 1; i < sizeof(pixels); i += 4) {
		sum += pixels[i];
	}
	return sum / (WIDTH * HEIGHT);
}
