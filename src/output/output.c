#include "output/backend.h"

#include "base/clock.h"
#include "base/loop.h"

static int draw_frame(sd_event_source *source, uint64_t time, void *data) {
	(void)source;
	(void)time;
	struct output *output = data;
	int64_t elapsed = output->elapsed;
	output->elapsed = 0;
	if (output->listener.draw(output->listener.data, output->framebuffer, elapsed) &&
		!output->impl->submit(output)) {
		output_fail(output);
	}
	return 0;
}

bool output_init(struct output *output, const struct output_impl *impl, sd_event *loop) {
	output->impl = impl;
	output->frame_timer = loop_add_timer(loop, draw_frame, output);
	return output->frame_timer != NULL;
}

void output_finish(struct output *output) {
	sd_event_source_disable_unref(output->frame_timer);
}

void output_destroy(struct output *output) {
	if (output) {
		output->impl->destroy(output);
	}
}

const struct output_info *output_info(const struct output *output) {
	return &output->info;
}

void output_start(struct output *output, struct output_listener listener) {
	output->listener = listener;
	pacer_init(&output->pacer, output->info.period, clock_now() - output->info.period);
	output->impl->start(output);
}

/* Even a frame that is due now goes through the loop, so that waiting input is read before it. */
void output_schedule(struct output *output, int64_t time) {
	struct pacer_frame frame = pacer_next(&output->pacer, time);
	output->elapsed += frame.elapsed;
	loop_set_timer(output->frame_timer, frame.start);
}

void output_shown(struct output *output) {
	output->listener.shown(output->listener.data);
}

void output_pause(struct output *output, bool paused) {
	if (paused) {
		sd_event_source_set_enabled(output->frame_timer, SD_EVENT_OFF);
	}
	output->listener.paused(output->listener.data, paused);
}

void output_fail(struct output *output) {
	sd_event_source_set_enabled(output->frame_timer, SD_EVENT_OFF);
	output->listener.failed(output->listener.data);
}
