/* Declares and runs the passes that copy and resample a preset's state. */
#include "gpu/transfer.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

enum {
	PASS_TEXTURE,
	PASS_NARROW_TEXTURE,
	PASS_VOLUME,
	PASS_PIXELS,
};

/* The uniforms of shaders/gpu/transfer_pixels.comp. */
enum {
	LOCATION_SIZES,
	LOCATION_HALVES,
};

static const struct pass passes[] = {
	[PASS_TEXTURE] = {.path = "gpu/transfer_texture.comp"},
	[PASS_NARROW_TEXTURE] = {.path = "gpu/transfer_texture.comp", .options = "NARROW_IMAGES"},
	[PASS_VOLUME] = {.path = "gpu/transfer_volume.comp"},
	[PASS_PIXELS] = {.path = "gpu/transfer_pixels.comp", .reads = "From", .writes = "To"},
};

const struct pass_list transfer_passes = {
	.name = "transfer",
	.passes = passes,
	.count = COUNT_OF(passes),
	.variants = (const char *const[]){"", "NARROW_IMAGES", NULL},
	.textures = (const struct pass_texture[]){{"from to", .wrap = GL_REPEAT, .narrow = true}, {0}},
};

int transfer_variant(const struct gpu_caps *caps) {
	return caps->narrow_images;
}

static const GLuint *programs(struct gpu *gpu) {
	return programs_get(gpu, &transfer_passes, transfer_variant(&gpu->caps));
}

void transfer_buffer(GLuint to, GLuint from, size_t bytes) {
	transfer_range(to, 0, from, 0, bytes);
}

void transfer_range(GLuint to, size_t to_offset, GLuint from, size_t from_offset, size_t bytes) {
	memory_barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
	glBindBuffer(GL_COPY_READ_BUFFER, from);
	glBindBuffer(GL_COPY_WRITE_BUFFER, to);
	glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset,
		(GLintptr)to_offset, (GLsizeiptr)bytes);
}

void transfer_texture(struct gpu *gpu, struct transfer_picture to, GLenum format, GLuint from) {
	GLuint program = programs(gpu)[format == GL_R16F ? PASS_NARROW_TEXTURE : PASS_TEXTURE];
	compute_barrier();
	bind_texture(0, from);
	bind_image(0, to.name, format);
	compute_pixels(program, to.width, to.height);
	compute_barrier();
}

void transfer_volume(struct gpu *gpu, GLuint to, GLuint from, int width, int height, int depth) {
	compute_barrier();
	bind_volume(0, from);
	bind_image(0, to, GL_RGBA16F);
	compute_pass(programs(gpu)[PASS_VOLUME], (uint32_t)(width * height * depth), GROUP_SIZE);
}

void transfer_pixels(struct gpu *gpu, struct transfer_picture to, struct transfer_picture from,
	enum pixel_word word) {
	GLuint program = programs(gpu)[PASS_PIXELS];
	glProgramUniform4i(program, LOCATION_SIZES, from.width, from.height, to.width, to.height);
	glProgramUniform1i(program, LOCATION_HALVES, word == PIXEL_TWO_HALVES);
	compute_barrier();
	bind_storage(0, from.name);
	bind_storage(1, to.name);
	compute_pixels(program, to.width, to.height);
	compute_barrier();
}
