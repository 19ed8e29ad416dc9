/* Runs a program once on small stand-in resources, so that the driver generates its code. */
#include "gpu/shader/prime.h"

#include "gpu/compute.h"
#include "gpu/shader/reflect.h"
#include "gpu/texture.h"

/* The largest uniform block that OpenGL ES 3.1 promises. */
#define BLOCK_BYTES_MAX 16384
/* llvmpipe generates other code for a texture whose sides are powers of two. */
#define POWER_OF_TWO_SIDE 2
#define OTHER_SIDE 3

/* Returns a buffer of zeros, which stands in for every block. */
static GLuint create_buffer(void) {
	static const char zeros[BLOCK_BYTES_MAX];
	GLuint buffer = 0;
	glGenBuffers(1, &buffer);
	glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer);
	glBufferData(GL_DISPATCH_INDIRECT_BUFFER, sizeof(zeros), zeros, GL_STATIC_DRAW);
	return buffer;
}

static struct texture_params stand_in_for(
	const struct compile_job *job, const struct program_resource *resource) {
	struct pass_texture declared =
		pass_texture_find(job->textures, resource->name, job->options.defines);
	int side = declared.power_of_two ? POWER_OF_TWO_SIDE : OTHER_SIDE;
	return (struct texture_params){declared.format, declared.wrap, side, side,
		resource->volume ? side : 0, declared.any_size && job->caps->code_per_size};
}

/* Creates a texture for each sampler and image of the program, and binds everything. */
static void bind_stand_ins(const struct compile_job *job, GLuint program, GLuint buffer,
	GLuint textures[PROGRAM_RESOURCES_MAX]) {
	struct program_resources resources;
	reflect_resources(program, &resources);
	/* Creating a texture binds it to unit 0, so all are created before any is bound. */
	for (int i = 0; i < resources.count; i++) {
		const struct program_resource *resource = &resources.items[i];
		if (resource->kind == RESOURCE_SAMPLER || resource->kind == RESOURCE_IMAGE) {
			textures[i] = texture_create(stand_in_for(job, resource));
		}
	}
	for (int i = 0; i < resources.count; i++) {
		const struct program_resource *resource = &resources.items[i];
		if (resource->kind == RESOURCE_UNIFORM_BLOCK) {
			bind_block(resource->binding, buffer);
		} else if (resource->kind == RESOURCE_STORAGE_BLOCK) {
			bind_storage(resource->binding, buffer);
		} else if (resource->kind == RESOURCE_IMAGE) {
			bind_image(resource->binding, textures[i], stand_in_for(job, resource).format);
		} else if (resource->volume) {
			bind_volume(resource->binding, textures[i]);
		} else {
			bind_texture(resource->binding, textures[i]);
		}
	}
}

static void draw_one_pixel(void) {
	GLuint pixel = 0;
	GLuint framebuffer = 0;
	glGenRenderbuffers(1, &pixel);
	glBindRenderbuffer(GL_RENDERBUFFER, pixel);
	glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
	glViewport(0, 0, 1, 1);
	glDrawArrays(GL_TRIANGLES, 0, 3);
	glDeleteFramebuffers(1, &framebuffer);
	glDeleteRenderbuffers(1, &pixel);
}

void prime_program(const struct compile_job *job, GLuint program) {
	GLuint buffer = create_buffer();
	GLuint textures[PROGRAM_RESOURCES_MAX] = {0};
	bind_stand_ins(job, program, buffer, textures);
	glUseProgram(program);
	if (job->pass->vertex) {
		draw_one_pixel();
	} else {
		/* Mesa drops a direct dispatch of no groups before the driver sees it. */
		glDispatchComputeIndirect(0);
	}
	/* A program that is current in any context cannot be freed. */
	glUseProgram(0);
	glDeleteTextures(PROGRAM_RESOURCES_MAX, textures);
	glDeleteBuffers(1, &buffer);
}
