#include "rewind.h"

#include <string.h>

#include "fixture.h"

typedef void (*copy_image_function)(GLuint, GLenum, GLint, GLint, GLint, GLint, GLuint, GLenum,
	GLint, GLint, GLint, GLint, GLsizei, GLsizei, GLsizei);

/* A pool's contents. */
struct copy {
	struct pool spare;
	bool made;
};

static struct {
	struct deck *deck;
	struct deck saved_deck;
	void *saved_sim;
	struct copy of_sim, of_canvas;
} mark;

static void copy_buffers(struct copy *copy, const struct pool *live) {
	for (int i = 0; i < live->buffer_count; i++) {
		GLint bytes = 0;
		glBindBuffer(GL_COPY_READ_BUFFER, live->buffers[i]);
		glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
		GLuint spare = copy->made ? copy->spare.buffers[i] : pool_buffer(&copy->spare, bytes);
		glBindBuffer(GL_COPY_READ_BUFFER, copy->made ? spare : live->buffers[i]);
		glBindBuffer(GL_COPY_WRITE_BUFFER, copy->made ? live->buffers[i] : spare);
		glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes);
	}
}

static void copy_texture(struct copy *copy, int index, GLuint live) {
	static const GLenum questions[] = {
		GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH, GL_TEXTURE_INTERNAL_FORMAT};
	/* OpenGL ES tells a texture's kind only by refusing to bind it as another. */
	assert_int_equal(glGetError(), GL_NO_ERROR);
	glBindTexture(GL_TEXTURE_2D, live);
	GLenum kind = glGetError() == GL_NO_ERROR ? GL_TEXTURE_2D : GL_TEXTURE_3D;
	glBindTexture(kind, live);
	GLint is[4];
	for (int i = 0; i < 4; i++) {
		glGetTexLevelParameteriv(kind, 0, questions[i], &is[i]);
	}
	if (!copy->made && kind == GL_TEXTURE_2D) {
		pool_texture(&copy->spare, is[3], is[0], is[1], GL_REPEAT);
	} else if (!copy->made) {
		pool_volume(&copy->spare, is[3], is[0], is[1], is[2]);
	}
	GLuint ends[2] = {live, copy->spare.textures[index]};
	copy_image_function copy_image = (copy_image_function)eglGetProcAddress("glCopyImageSubData");
	copy_image(ends[copy->made], kind, 0, 0, 0, 0, ends[!copy->made], kind, 0, 0, 0, 0, is[0],
		is[1], is[2]);
}

/* The first call saves the pool, and each later one restores it. */
static void copy_pool(struct copy *copy, const struct pool *live) {
	copy->spare.gpu = gpu;
	glMemoryBarrier(GL_ALL_BARRIER_BITS);
	copy_buffers(copy, live);
	for (int i = 0; i < live->texture_count; i++) {
		copy_texture(copy, i, live->textures[i]);
	}
	copy->made = true;
}

void rewind_mark(struct deck *deck) {
	size_t size = deck->layers[0].sim->system->impl->size;
	mark.deck = deck;
	mark.saved_deck = *deck;
	mark.saved_sim = memcpy(scratch(size), deck->layers[0].sim, size);
	copy_pool(&mark.of_sim, &deck->layers[0].sim->pool);
	copy_pool(&mark.of_canvas, &deck->layers[0].canvas.pool);
}

void rewind_to_mark(void) {
	struct deck *deck = mark.deck;
	mark.saved_deck.layers[0].health = deck->layers[0].health;
	*deck = mark.saved_deck;
	health_reset(&deck->layers[0].health);
	memcpy(deck->layers[0].sim, mark.saved_sim, deck->layers[0].sim->system->impl->size);
	copy_pool(&mark.of_sim, &deck->layers[0].sim->pool);
	copy_pool(&mark.of_canvas, &deck->layers[0].canvas.pool);
}

void rewind_forget(void) {
	pool_finish(&mark.of_sim.spare);
	pool_finish(&mark.of_canvas.spare);
	memset(&mark, 0, sizeof(mark));
}
