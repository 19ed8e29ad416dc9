/* Reads a canvas's health back from the GPU, and reports a fault once it has lasted. */
#include "render/health.h"

#include "gpu/compute.h"
#include "gpu/program.h"
#include "render/constants.h"

static const struct pass pass = {
	.path = "render/health.comp", .updates = "Levels", .writes = "Report"};

const struct pass_list health_passes = {.name = "health", .passes = &pass, .count = 1};

/* How many readings in a row must find each fault before it is reported. */
static const int readings_needed[] = {
	[HEALTH_BLACK] = 10, [HEALTH_FROZEN] = 10, [HEALTH_BROKEN] = 2, [HEALTH_DARK] = 10};

void health_init(struct health_monitor *monitor, struct gpu *gpu, const struct canvas *canvas) {
	*monitor = (struct health_monitor){0};
	pool_init(&monitor->pool, gpu);
	monitor->levels =
		pool_zeros(&monitor->pool, sizeof(float) * canvas->glow.width * canvas->glow.height);
	monitor->program = programs_get(gpu, &health_passes, 0);
	if (!gpu->failed && !readback_init(&monitor->report, gpu, sizeof(uint32_t))) {
		gpu->failed = true;
	}
}

void health_finish(struct health_monitor *monitor) {
	readback_finish(&monitor->report, monitor->pool.gpu);
	pool_finish(&monitor->pool);
}

void health_read(struct health_monitor *monitor, const struct canvas *canvas, double brightness) {
	if (monitor->report.fence) {
		return;
	}
	bind_texture(0, canvas->glow.small);
	bind_texture(1, canvas->glow.cover);
	glProgramUniform1f(*monitor->program, 0, (float)brightness);
	bind_storage(0, monitor->levels);
	bind_storage(1, monitor->report.buffer);
	compute_items(*monitor->program, 1, 1);
	readback_start_storage(&monitor->report);
	monitor->stale = false;
}

static enum health diagnose(uint32_t found) {
	if (found & FOUND_BROKEN) {
		return HEALTH_BROKEN;
	}
	if (!(found & FOUND_SUBJECT)) {
		return HEALTH_BLACK;
	}
	if (!(found & FOUND_LIT_SUBJECT)) {
		/* With light elsewhere, the subject has strayed in front of something as dark as itself. */
		return found & FOUND_LIGHT ? HEALTH_BLACK : HEALTH_DARK;
	}
	/* Motion makes some levels rise and others fall. Exposure or a fading trail does only one. */
	return (found & FOUND_RISEN) && (found & FOUND_FALLEN) ? HEALTH_GOOD : HEALTH_FROZEN;
}

static void collect(struct health_monitor *monitor) {
	const uint32_t *report = readback_map(&monitor->report);
	if (!report) {
		return;
	}
	enum health found = monitor->stale ? HEALTH_GOOD : diagnose(*report);
	readback_unmap(&monitor->report);
	/* A subject that fades away first stops and then vanishes, which is all one fault. */
	if (monitor->latest == HEALTH_GOOD || found == HEALTH_GOOD) {
		monitor->repeats = 0;
	}
	monitor->latest = found;
	monitor->repeats += monitor->repeats < readings_needed[found];
}

enum health health_poll(struct health_monitor *monitor) {
	if (readback_ready(&monitor->report)) {
		collect(monitor);
	}
	return monitor->repeats >= readings_needed[monitor->latest] ? monitor->latest : HEALTH_GOOD;
}

void health_reset(struct health_monitor *monitor) {
	monitor->latest = HEALTH_GOOD;
	monitor->stale = true;
}
