#include "gpu/shader/prime.h"

#include "gpu/compute.h"
#include "gpu/pool.h"
#include "gpu/shader/reflect.h"

/* The largest uniform block that OpenGL ES 3.1 promises. */
#define BLOCK_BYTES_MAX 16384
/* llvmpipe generates other code for a texture whose sides are powers of two. */
#define POWER_OF_TWO_SIDE 2
#define OTHER_SIDE 3

static struct pass_texture shape_of(
	const struct compile_job *job, const struct program_resource *resource) {
	return pass_texture_find(job->textures, resource->name, job->options.defines);
}

static GLuint make_texture(struct pool *pool, struct pass_texture shape, bool volume) {
	int side = shape.power_of_two ? POWER_OF_TWO_SIDE : OTHER_SIDE;
	return volume ? pool_volume(pool, shape.format, side, side, side)
				  : pool_texture(pool, shape.format, side, side, shape.wrap);
}

static void bind_stand_ins(
	struct pool *pool, const struct compile_job *job, GLuint program, GLuint buffer) {
	struct program_resources resources;
	reflect_resources(program, &resources);
	/* Making a texture binds it to the first unit, so all are made before any is bound. */
	GLuint textures[PROGRAM_RESOURCES_MAX] = {0};
	for (int i = 0; i < resources.count; i++) {
		const struct program_resource *resource = &resources.items[i];
		if (resource->kind == RESOURCE_SAMPLER || resource->kind == RESOURCE_IMAGE) {
			textures[i] = make_texture(pool, shape_of(job, resource), resource->volume);
		}
	}
	for (int i = 0; i < resources.count; i++) {
		const struct program_resource *resource = &resources.items[i];
		if (resource->kind == RESOURCE_UNIFORM_BLOCK) {
			bind_block(resource->binding, buffer);
		} else if (resource->kind == RESOURCE_STORAGE_BLOCK) {
			bind_storage(resource->binding, buffer);
		} else if (resource->kind == RESOURCE_IMAGE) {
			bind_image(resource->binding, textures[i], shape_of(job, resource).format);
		} else if (resource->volume) {
			bind_volume(resource->binding, textures[i]);
		} else {
			bind_texture(resource->binding, textures[i]);
		}
	}
}

static void draw_one_pixel(GLuint target) {
	GLuint framebuffer = 0;
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
	glViewport(0, 0, 1, 1);
	glDrawArrays(GL_TRIANGLES, 0, 3);
	glDeleteFramebuffers(1, &framebuffer);
}

void prime_program(const struct compile_job *job, GLuint program) {
	/* The stand-ins are counted apart, since the real struct gpu belongs to the frame loop. */
	struct gpu accounts = {0};
	struct pool pool;
	pool_init(&pool, &accounts);
	static const char zeros[BLOCK_BYTES_MAX];
	GLuint buffer = pool_block(&pool, sizeof(zeros));
	buffer_write(buffer, zeros, sizeof(zeros));
	GLuint target = job->pass->vertex ? pool_texture(&pool, GL_RGBA8, 1, 1, GL_CLAMP_TO_EDGE) : 0;
	bind_stand_ins(&pool, job, program, buffer);
	glUseProgram(program);
	if (target) {
		draw_one_pixel(target);
	} else {
		/* Mesa drops a direct dispatch of no groups before the driver sees it. */
		glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer);
		glDispatchComputeIndirect(0);
	}
	/* A program that is current in any context cannot be freed. */
	glUseProgram(0);
	pool_finish(&pool);
}
