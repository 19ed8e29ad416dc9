#include "render/health.h"

#include "gpu/compute.h"
#include "gpu/program.h"

/* Counts of texels, as in shaders/render/health.comp. */
struct report {
	uint32_t broken, occupied, risen, fallen;
};

/* Readings in a row before each is believed. */
static const int patience[] = {[HEALTH_BLACK] = 10, [HEALTH_FROZEN] = 10, [HEALTH_BROKEN] = 2};

void health_init(struct health_monitor *monitor, struct gpu *gpu, const struct canvas *canvas) {
	*monitor = (struct health_monitor){0};
	pool_init(&monitor->pool, gpu);
	monitor->levels =
		pool_zeros(&monitor->pool, sizeof(float) * canvas->glow_width * canvas->glow_height);
	monitor->program = program_get(gpu, "render/health.comp", NULL);
	if (!gpu->failed && !readback_init(&monitor->report, gpu, sizeof(struct report))) {
		gpu->failed = true;
	}
}

void health_finish(struct health_monitor *monitor) {
	readback_finish(&monitor->report, monitor->pool.gpu);
	pool_finish(&monitor->pool);
}

void health_read(struct health_monitor *monitor, const struct canvas *canvas) {
	if (monitor->report.fence) {
		return;
	}
	bind_texture(0, canvas->small);
	bind_storage(0, monitor->levels);
	bind_storage(1, monitor->report.buffer);
	compute_items(monitor->program, 1, 1);
	readback_start_storage(&monitor->report);
	monitor->stale = false;
}

static enum health diagnose(const struct report *report) {
	if (report->broken > 0) {
		return HEALTH_BROKEN;
	}
	if (report->occupied == 0) {
		return HEALTH_BLACK;
	}
	/* What moves leaves one place for another. Exposure, or a fading trail, goes only one way. */
	return report->risen > 0 && report->fallen > 0 ? HEALTH_GOOD : HEALTH_FROZEN;
}

static void collect(struct health_monitor *monitor) {
	const struct report *report = readback_map(&monitor->report);
	if (!report) {
		return;
	}
	enum health found = monitor->stale ? HEALTH_GOOD : diagnose(report);
	readback_unmap(&monitor->report);
	/* A subject that fades away first stops and then vanishes, which is all one fault. */
	if (monitor->latest == HEALTH_GOOD || found == HEALTH_GOOD) {
		monitor->repeats = 0;
	}
	monitor->latest = found;
	monitor->repeats += monitor->repeats < patience[found];
}

enum health health_poll(struct health_monitor *monitor) {
	if (readback_ready(&monitor->report)) {
		collect(monitor);
	}
	return monitor->repeats >= patience[monitor->latest] ? monitor->latest : HEALTH_GOOD;
}

void health_reset(struct health_monitor *monitor) {
	monitor->latest = HEALTH_GOOD;
	monitor->stale = true;
}
