/* export-shaders DIR: writes every shader variant, assembled as the driver would get it. */
#include <stdlib.h>
#include <string.h>

#include "gpu/program.h"
#include "render/health.h"
#include "render/overlay.h"
#include "render/pattern.h"
#include "render/present.h"
#include "sim/sim.h"

#define SIDE 16

struct export {
	const char *folder;
	bool failed;
};

static bool write_source(const char *stem, const char *path, const struct shader_options *options) {
	char name[1024];
	snprintf(name, sizeof(name), "%s%s", stem, strrchr(path, '.'));
	struct shader_source source;
	if (!source_init(&source, path, options, SOURCE_EMBEDDED)) {
		return false;
	}
	FILE *file = fopen(name, "w");
	bool written = file && fputs(source.text, file) >= 0;
	source_finish(&source);
	return file && fclose(file) == 0 && written;
}

static void export_program(void *data, const char *path, const struct shader_options *options) {
	struct export *export = data;
	/* A shader that several systems share is compiled against each one's parameters. */
	const char *owner = "";
	for (const struct system *const *system = systems; *system; system++) {
		if ((*system)->params == options->params && !strstr(path, (*system)->name)) {
			owner = (*system)->name;
		}
	}
	char stem[1000];
	snprintf(stem, sizeof(stem), "%s/%.*s%s%s%s%s", export->folder, (int)strcspn(path, "."), path,
		*owner ? "-" : "", owner, *options->defines ? "-" : "", options->defines);
	for (char *c = stem + strlen(export->folder) + 1; *c; c++) {
		if (strchr("/ =", *c)) {
			*c = '-';
		}
	}
	export->failed |= !write_source(stem, path, options);
	if (strstr(path, ".frag")) {
		export->failed |= !write_source(stem, options->vertex, options);
	}
}

/* Variants hang on the fixed parameters, so each is tried at its default and at an extreme. */
static bool create_variants(struct gpu *gpu, const struct system *system) {
	static const struct assets assets;
	for (int raised = COMMON_PARAM_COUNT - 1; raised < system->param_count; raised++) {
		double values[PARAM_MAX];
		for (int i = 0; i < system->param_count; i++) {
			const struct param *param = &system->params[i];
			double other = param->initial == param_max(param) ? param->min : param_max(param);
			values[i] = i == raised ? other : param->initial;
		}
		values[COMMON_agents] = 4 * SIDE * SIDE;
		if (raised < COMMON_PARAM_COUNT || system->params[raised].fixed) {
			struct sim *sim = sim_create(
				gpu, &(struct sim_config){system, values, &assets, SIDE, SIDE, .seed = 0});
			if (!sim) {
				return false;
			}
			sim_destroy(sim);
		}
	}
	return true;
}

int main(int argc, char **argv) {
	struct gpu *gpu = argc == 2 ? gpu_create_headless() : NULL;
	if (!gpu) {
		fputs("usage: export-shaders DIR\n", stderr);
		return EXIT_FAILURE;
	}
	struct presenter presenter;
	struct canvas canvas;
	presenter_init(&presenter, gpu, SIDE, SIDE);
	for (int i = 0; i < 2 * SHAPING_COUNT; i++) {
		presenter_program(&presenter, (enum shaping)(i / 2), 1 + i % 2);
	}
	pattern_program(gpu);
	canvas_init(&canvas, gpu, SIDE, SIDE);
	struct health_monitor health;
	health_init(&health, gpu, &canvas);
	health_finish(&health);
	canvas_finish(&canvas);
	presenter_finish(&presenter);
	struct overlay overlay;
	gpu->failed |= !overlay_init(&overlay, gpu);
	overlay_finish(&overlay);
	struct export export = {argv[1], gpu->failed};
	for (int abilities = 0; abilities < 4; abilities++) {
		gpu->caps.narrow_images = abilities & 1;
		gpu->caps.fast_shared = gpu->caps.many_registers = abilities & 2;
		for (const struct system *const *system = systems; *system; system++) {
			export.failed |= !create_variants(gpu, *system);
		}
	}
	program_for_each(gpu, export_program, &export);
	gpu_destroy(gpu);
	return export.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
