/*
 * Writes the frames after --start, up to and including --start + --seconds. So the last frame is
 * the same moment however the time is split between the two, and at any rate that has a frame
 * there.
 */
#include "cli/options.h"
#include "cli/outfile.h"
#include "cli/progress.h"
#include "cli/recorder.h"
#include "cli/reel.h"
#include "cli/track.h"
#include "sim/sim.h"

struct job {
	const struct options *options;
	struct recorder recorder;
	struct outfile dump;
	struct reel reel;
	struct track track;
};

static int64_t last_frame(const struct options *options) {
	return nearest_frame(options->rate, options->start + options->seconds);
}

static int64_t film_length(const struct options *options) {
	int64_t length = last_frame(options) - nearest_frame(options->rate, options->start);
	return length > 0 ? length : 1;
}

static bool write_frame(struct job *job) {
	struct frame frame;
	return reel_take(&job->reel, &frame) && recorder_write(&job->recorder, &frame);
}

static bool write_frames(struct job *job) {
	const struct options *options = job->options;
	int64_t last = last_frame(options);
	int64_t first = job->recorder.kind == RECORD_STILL ? last : last + 1 - film_length(options);

	struct progress progress;
	progress_init(&progress, last + 1);
	bool going = true;
	for (int64_t frame = 0; frame <= last && going; frame++) {
		going = reel_advance(&job->reel, frame, first) && (frame < first || write_frame(job));
		progress_update(&progress, frame + 1);
	}
	progress_finish(&progress);
	return going && recorder_close(&job->recorder);
}

static bool write_dump(struct job *job) {
	const char *path = job->options->dump;
	if (!outfile_open(&job->dump, path)) {
		return false;
	}
	bool mesh = path_has_extension(path, ".obj");
	bool dumped = (mesh ? player_dump_mesh : player_dump)(job->reel.player, job->dump.stream);
	return outfile_close(&job->dump) && dumped;
}

/* The film and the dump replace earlier ones only once both are whole, and no signal parts them. */
static bool finish_outputs(struct job *job, bool keep) {
	sigset_t before;
	drafts_hold_signals(&before);
	bool kept = outfile_finish(&job->dump, recorder_finish(&job->recorder, keep));
	drafts_release_signals(&before);
	return kept;
}

static bool outputs_are_allowed(const struct job *job, const struct show *show) {
	const struct options *options = job->options;
	struct claims claims;
	claims_init(&claims, options);
	claims_add_show(&claims, show);
	bool allowed =
		(!options->dump || claims_add_output(&claims, options->dump, "which --dump writes")) &&
		recorder_is_allowed(&job->recorder, &claims);
	claims_finish(&claims);
	return allowed;
}

static struct screen_size picture_size(const struct options *options, const struct show *show) {
	if (options->width > 0) {
		return (struct screen_size){options->width, options->height};
	}
	bool fits_screens = options->screen > 0 || show->display.screen_count > 0;
	return fits_screens ? layout_natural_size(&show->display, options->screen - 1)
						: (struct screen_size){1920, 1080};
}

static bool has_screen(const struct options *options, const struct show *show) {
	int count = display_screen_count(&show->display);
	if (options->screen > count) {
		usage_error(
			COMMAND_RENDER, "there is no screen %d; the playlist has %d", options->screen, count);
	}
	return options->screen <= count;
}

static bool render(struct job *job, const struct show *show) {
	const struct options *options = job->options;
	if ((options->dump && !outfile_probe(options->dump)) || !recorder_prepare(&job->recorder)) {
		return false;
	}
	struct reel *reel = &job->reel;
	struct audio_feed audio_feed = track_audio_feed(&job->track);
	struct screen_size size = picture_size(options, show);
	bool ready = reel_init(reel, options, size.width, size.height) &&
		reel_load(reel, show, options->audio ? &audio_feed : NULL);
	if (options->audio && job->track.silent_until < reel->modulated_from) {
		reel->modulated_from = job->track.silent_until;
	}
	bool done = ready && write_frames(job) && (!options->dump || write_dump(job));
	reel_finish(reel);
	return done;
}

static bool load_track(struct job *job) {
	const struct options *options = job->options;
	return !options->audio ||
		track_init(&job->track, options->audio, frame_time(options->rate, last_frame(options)));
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
	if (!recorder_init(&job.recorder, options->output, options->rate, film_length(options))) {
		return STATUS_USAGE;
	}
	struct show *show = options_load_show(options);
	bool usable = show && (!mesh || has_mesh(show)) && has_screen(options, show) &&
		outputs_are_allowed(&job, show) && load_track(&job);
	bool done = finish_outputs(&job, usable && render(&job, show));
	track_finish(&job.track);
	show_destroy(show);
	return done ? STATUS_DONE : usable ? STATUS_FAILED : STATUS_USAGE;
}
