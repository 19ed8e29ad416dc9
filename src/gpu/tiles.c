/* Follows what a job does to each attachment of its framebuffer, and adds up its traffic. */
#include "gpu/tiles.h"

#include "base/maths.h"

/* Tiles have this side while a pixel has one sample of at most TILE_PIXEL_BYTES. */
#define TILE_SIDE 64
#define TILE_PIXEL_BYTES 4
/* The driver gives each tile 256 bytes of state, and 64 for the start of its list. */
#define TILE_STATE_BYTES 320

static GLint attachment_property(GLenum attachment, GLenum name) {
	GLint value = 0;
	glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
	return value;
}

static int sample_bytes(GLenum attachment) {
	if (attachment_property(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
		return 0;
	}
	int bits = 0;
	for (GLenum size = GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE;
		 size <= GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE; size++) {
		bits += attachment_property(attachment, size);
	}
	/* 24 bits are stored in 32. */
	return bits == 24 ? 4 : bits / 8;
}

struct tile_layout tile_layout_now(void) {
	struct tile_layout layout = {0};
	GLint box[4] = {0};
	glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &layout.framebuffer);
	glGetIntegerv(GL_VIEWPORT, box);
	glGetIntegerv(GL_SAMPLES, &layout.samples);
	layout.width = box[2];
	layout.height = box[3];
	layout.samples = layout.samples > 1 ? layout.samples : 1;
	layout.colour_bytes = sample_bytes(layout.framebuffer ? GL_COLOR_ATTACHMENT0 : GL_BACK);
	layout.depth_bytes = sample_bytes(layout.framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH);
	layout.tile_width = layout.samples > 1 ? TILE_SIDE / 2 : TILE_SIDE;
	layout.tile_height = layout.tile_width / (layout.colour_bytes > TILE_PIXEL_BYTES ? 2 : 1);
	return layout;
}

bool tile_job_is_left(const struct tile_job *job) {
	GLint framebuffer = 0;
	glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
	return framebuffer != job->layout.framebuffer;
}

static void use(struct tile_attachment *attachment, bool writes) {
	attachment->loaded |= !attachment->known;
	attachment->known = true;
	attachment->stored |= writes;
}

void tile_job_draw(struct tile_job *job, enum pass_depth depth) {
	job->layout = tile_layout_now();
	use(&job->colour, true);
	if (depth != PASS_DEPTH_NONE) {
		use(&job->depth, depth == PASS_DEPTH_WRITE);
	}
}

void tile_job_event(struct tile_job *job, enum framebuffer_event event, bool depth) {
	job->layout = tile_layout_now();
	if (event == FRAMEBUFFER_RESOLVE) {
		use(&job->colour, false);
		job->resolved = true;
		return;
	}
	struct tile_attachment *attachment = depth ? &job->depth : &job->colour;
	attachment->known = true;
	attachment->stored = event == FRAMEBUFFER_CLEAR;
}

double tile_job_end(struct tile_job *job) {
	const struct tile_layout *layout = &job->layout;
	int each_sample = layout->colour_bytes * (job->colour.loaded + job->colour.stored) +
		layout->depth_bytes * (job->depth.loaded + job->depth.stored);
	int each_pixel = layout->samples * each_sample + (job->resolved ? layout->colour_bytes : 0);
	double bytes = (double)each_pixel * layout->width * layout->height;
	if (each_pixel > 0) {
		/* The binner writes each tile's state, and the renderer reads it. */
		bytes += 2.0 * TILE_STATE_BYTES * divide_up(layout->width, layout->tile_width) *
			divide_up(layout->height, layout->tile_height);
	}
	*job = (struct tile_job){0};
	return bytes;
}
