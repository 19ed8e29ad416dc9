/*
 * Frame k shows the moment k / fps. A render always steps through every frame from 0, and writes
 * those after --start up to and including --start + --seconds. So the last frame is the same
 * moment however the time is split between the two, and at any rate that has a frame there.
 */
#define LOG_MODULE "render"
#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "cli/options.h"
#include "cli/outfile.h"
#include "cli/progress.h"
#include "cli/recorder.h"
#include "cli/track.h"
#include "gpu/target.h"
#include "player/player.h"
#include "show/signals.h"
#include "sim/sim.h"

struct job {
	const struct options *options;
	struct recorder recorder;
	struct target target;
	struct player *player;
	uint8_t *pixels;
	struct track track;
	int64_t modulated_from; /* ns; INT64_MAX if nothing is ever modulated */
};

/* Exact to the nanosecond, in two parts so that a year of frames cannot overflow. */
static int64_t frame_time(struct frame_rate rate, int64_t frame) {
	int64_t ticks = frame * rate.seconds;
	return ticks / rate.frames * NS_PER_SECOND + ticks % rate.frames * NS_PER_SECOND / rate.frames;
}

static int64_t nearest_frame(struct frame_rate rate, int64_t time) {
	return llround(ns_to_seconds(time) * (double)rate.frames / (double)rate.seconds);
}

static bool write_frame(struct job *job) {
	player_present(job->player, job->target.framebuffer);
	struct frame frame = {job->pixels, job->target.width, job->target.height};
	return target_read(&job->target, job->pixels) && recorder_write(&job->recorder, &frame);
}

/*
 * Modulators move once an advance. So while they act, a frame is cut at each step of the systems,
 * which then see the same values at 24 or 30 frames a second as at 60.
 */
static bool advance(struct job *job, int64_t from, int64_t to, int64_t unseen) {
	const struct frame_rate steps = {.frames = SIM_RATE, .seconds = 1};
	for (int64_t step = nearest_frame(steps, from); to >= job->modulated_from; step++) {
		int64_t cut = frame_time(steps, step);
		if (cut >= to) {
			break;
		}
		if (cut > from) {
			if (!player_advance(job->player, cut - from, unseen + to - cut)) {
				return false;
			}
			from = cut;
		}
	}
	return player_advance(job->player, to - from, unseen);
}

static bool write_frames(struct job *job) {
	const struct options *options = job->options;
	int64_t last = nearest_frame(options->rate, options->start + options->seconds);
	int64_t first = nearest_frame(options->rate, options->start) + 1;
	if (first > last || job->recorder.kind == RECORD_STILL) {
		first = last;
	}

	struct progress progress;
	progress_init(&progress, last + 1);
	bool going = true;
	int64_t before = 0;
	for (int64_t frame = 0; frame <= last && going; frame++) {
		int64_t now = frame_time(options->rate, frame);
		int64_t unseen = frame < first ? frame_time(options->rate, first) - now : 0;
		going = advance(job, before, now, unseen) && (frame < first || write_frame(job));
		/* Or the driver would be handed all of a long --start at once. */
		if (now / NS_PER_SECOND != before / NS_PER_SECOND) {
			glFinish();
		}
		before = now;
		progress_update(&progress, frame + 1);
	}
	progress_finish(&progress);
	return recorder_finish(&job->recorder, going);
}

static bool write_dump(struct job *job) {
	const char *path = job->options->dump;
	FILE *file = outfile_open(path);
	bool mesh = path_has_extension(path, ".obj");
	return file &&
		outfile_close(file, path, (mesh ? player_dump_mesh : player_dump)(job->player, file));
}

static bool render_on(struct job *job, struct gpu *gpu, const struct show *show) {
	const struct options *options = job->options;
	if (!target_init(&job->target, gpu, options->width, options->height)) {
		return false;
	}
	job->pixels = malloc((size_t)options->width * (size_t)options->height * 4);
	if (job->pixels) {
		job->player = player_create(&(struct player_config){
			.show = show, .seed = options->seed, .power = options->quality->power});
	} else {
		log_error("out of memory; choose a smaller --size");
	}
	if (job->player && options->audio) {
		modulation_set_ear(control_modulation(player_control(job->player)), track_ear(&job->track));
	}
	bool done = job->player && player_attach(job->player, gpu, options->width, options->height) &&
		player_warm_up(job->player) && write_frames(job) && (!options->dump || write_dump(job));
	player_destroy(job->player);
	free(job->pixels);
	target_finish(&job->target, gpu);
	return done;
}

static bool render(struct job *job, const struct show *show) {
	const char *dump = job->options->dump;
	if ((dump && !outfile_probe(dump)) || !recorder_prepare(&job->recorder)) {
		return false;
	}
	/* An encoder that has gone away, or a full quota, is then a failed write with a message. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	struct gpu *gpu = gpu_create_headless();
	if (!gpu) {
		return false;
	}
	bool done = render_on(job, gpu, show);
	gpu_destroy(gpu);
	return done;
}

static bool load_track(struct job *job, const struct show *show) {
	const struct options *options = job->options;
	int64_t last = nearest_frame(options->rate, options->start + options->seconds);
	if (options->audio &&
		!track_init(&job->track, options->audio, frame_time(options->rate, last))) {
		return false;
	}
	job->modulated_from = show->signals->written_count > 0 ? 0
		: options->audio                                   ? job->track.silent_until
														   : INT64_MAX;
	return true;
}

/* Which preset plays last is known only at the end, but there may be none that could do. */
static bool has_mesh(const struct show *show) {
	for (size_t i = 0; i < show->preset_count; i++) {
		if (show->presets[i]->system->impl->dump_mesh) {
			return true;
		}
	}
	usage_error(COMMAND_RENDER, "only growth has a mesh; add --preset tree, or name a .csv file");
	return false;
}

int command_render(const struct options *options) {
	if (!options->output) {
		usage_error(COMMAND_RENDER, "render needs somewhere to write; add --output picture.png");
		return STATUS_USAGE;
	}
	bool mesh = options->dump && path_has_extension(options->dump, ".obj");
	if (options->dump && !mesh && !path_has_extension(options->dump, ".csv")) {
		usage_error(
			COMMAND_RENDER, "cannot dump to \"%s\"; name a .csv or .obj file", options->dump);
		return STATUS_USAGE;
	}
	struct job job = {.options = options};
	if (!recorder_init(&job.recorder, options->output, options->rate)) {
		return STATUS_USAGE;
	}
	struct show *show = options_load_show(options);
	if (!show) {
		return STATUS_USAGE;
	}
	int status = (mesh && !has_mesh(show)) || !load_track(&job, show) ? STATUS_USAGE
		: render(&job, show)                                          ? STATUS_DONE
																	  : STATUS_FAILED;
	track_finish(&job.track);
	show_destroy(show);
	return status;
}
