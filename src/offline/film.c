#include "offline/film.h"

#include "base/usage.h"
#include "offline/audio_track.h"
#include "offline/files/frame_writer.h"
#include "offline/files/outfile.h"
#include "offline/progress.h"
#include "offline/renderer.h"
#include "sim/sim.h"

struct job {
	const struct film_config *config;
	struct frame_writer writer;
	struct outfile dump;
	struct offline_renderer renderer;
	struct audio_track track;
};

static int64_t last_frame(const struct film_config *config) {
	return nearest_frame(config->offline.rate, config->offline.start + config->duration);
}

static int64_t film_length(const struct film_config *config) {
	int64_t length =
		last_frame(config) - nearest_frame(config->offline.rate, config->offline.start);
	return length > 0 ? length : 1;
}

static bool write_frame(struct job *job) {
	struct frame frame;
	return offline_renderer_read_frame(&job->renderer, &frame) &&
		frame_writer_write(&job->writer, &frame);
}

static bool write_frames(struct job *job) {
	const struct film_config *config = job->config;
	int64_t last = last_frame(config);
	int64_t first = job->writer.kind == OUTPUT_STILL ? last : last + 1 - film_length(config);

	struct progress progress;
	progress_init(&progress, last + 1);
	bool running = true;
	for (int64_t frame = 0; frame <= last && running; frame++) {
		running = offline_renderer_advance(&job->renderer, frame, first) &&
			(frame < first || write_frame(job));
		progress_update(&progress, frame + 1);
	}
	progress_finish(&progress);
	return running && frame_writer_close(&job->writer);
}

static bool write_dump(struct job *job) {
	const char *path = job->config->dump;
	if (!outfile_open(&job->dump, path)) {
		return false;
	}
	bool mesh = path_has_extension(path, ".obj");
	bool dumped = (mesh ? player_dump_mesh : player_dump)(job->renderer.player, job->dump.stream);
	return outfile_close(&job->dump) && dumped;
}

/*
 * The film and the dump replace earlier files only when both are complete. Signals are blocked
 * meanwhile, so that one is not replaced without the other.
 */
static bool finish_outputs(struct job *job, bool keep) {
	sigset_t before;
	fatal_signals_block(&before);
	bool kept = outfile_finish(&job->dump, frame_writer_finish(&job->writer, keep));
	fatal_signals_restore(&before);
	return kept;
}

static bool outputs_are_allowed(const struct job *job, const struct show *show) {
	const struct film_config *config = job->config;
	struct overwrite_guard guard;
	overwrite_guard_init(&guard, config->offline.shader_dir);
	if (config->audio) {
		overwrite_guard_add_input(&guard, config->audio, "which --audio reads");
	}
	overwrite_guard_add_show(&guard, show);
	bool allowed = (!config->dump ||
					   overwrite_guard_add_output(&guard, config->dump, "which --dump writes")) &&
		frame_writer_is_allowed(&job->writer, &guard);
	overwrite_guard_finish(&guard);
	return allowed;
}

static struct screen_size picture_size(const struct film_config *config, const struct show *show) {
	if (config->offline.size.width > 0) {
		return config->offline.size;
	}
	bool fits_screens = config->offline.screen > 0 || show->display.screen_count > 0;
	return fits_screens ? layout_natural_size(&show->display, config->offline.screen - 1)
						: OFFLINE_DEFAULT_SIZE;
}

static bool has_screen(const struct film_config *config, const struct show *show) {
	int count = display_screen_count(&show->display);
	if (config->offline.screen > count) {
		usage_error("there is no screen %d; the playlist has %d", config->offline.screen, count);
	}
	return config->offline.screen <= count;
}

static bool render(struct job *job, const struct show *show) {
	const struct film_config *config = job->config;
	if ((config->dump && !outfile_probe(config->dump)) || !frame_writer_prepare(&job->writer)) {
		return false;
	}
	struct offline_renderer *renderer = &job->renderer;
	struct audio_feed audio_feed = audio_track_feed(&job->track);
	struct screen_size size = picture_size(config, show);
	bool ready = offline_renderer_init(renderer, &config->offline, size.width, size.height) &&
		offline_renderer_load(renderer, show, config->audio ? &audio_feed : NULL);
	if (config->audio && job->track.silent_until < renderer->modulated_from) {
		renderer->modulated_from = job->track.silent_until;
	}
	bool done = ready && write_frames(job) && (!config->dump || write_dump(job));
	offline_renderer_finish(renderer);
	return done;
}

static bool load_track(struct job *job) {
	const struct film_config *config = job->config;
	return !config->audio ||
		audio_track_init(
			&job->track, config->audio, frame_time(config->offline.rate, last_frame(config)));
}

/* Which preset plays last is known only at the end. But a show with no mesh is refused at once. */
static bool has_mesh(const struct show *show) {
	for (size_t i = 0; i < show->preset_count; i++) {
		if (show->presets[i]->system->impl->dump_mesh) {
			return true;
		}
	}
	usage_error("only growth has a mesh; add --preset tree, or name a .csv file");
	return false;
}

int film_render(const struct film_config *config, const struct show_request *request) {
	struct job job = {.config = config};
	if (!frame_writer_init(
			&job.writer, config->output, config->offline.rate, film_length(config))) {
		return STATUS_USAGE;
	}
	bool mesh = config->dump && path_has_extension(config->dump, ".obj");
	struct show *show = show_load(request);
	bool usable = show && (!mesh || has_mesh(show)) && has_screen(config, show) &&
		outputs_are_allowed(&job, show) && load_track(&job);
	bool done = finish_outputs(&job, usable && render(&job, show));
	audio_track_finish(&job.track);
	show_destroy(show);
	return done ? STATUS_DONE : usable ? STATUS_FAILED : STATUS_USAGE;
}
