/* Sets the state that a drawn pass's row declares, draws, and restores the state. */
#include "gpu/draw.h"

#include "gpu/compute.h"

static int enable_inputs(const struct pass_drawing *drawing, struct draw draw) {
	int count = 0;
	for (; count < PASS_INPUTS_MAX && drawing->inputs[count].components > 0; count++) {
		const struct vertex_input *input = &drawing->inputs[count];
		/* OpenGL takes an offset into the bound buffer as a pointer. */
		const void *offset = (const void *)(draw.offset + input->offset); /* NOLINT */
		glBindBuffer(GL_ARRAY_BUFFER, draw.buffer);
		if (input->integer) {
			glVertexAttribIPointer(count, input->components, input->type, drawing->stride, offset);
		} else {
			glVertexAttribPointer(
				count, input->components, input->type, GL_TRUE, drawing->stride, offset);
		}
		glVertexAttribDivisor(count, drawing->instanced ? (draw.repeat ? draw.repeat : 1) : 0);
		glEnableVertexAttribArray(count);
	}
	return count;
}

static void enable_blending(enum pass_blend blend) {
	static const struct {
		GLenum equation, target_factor;
	} modes[] = {
		[PASS_BLEND_ADD] = {GL_FUNC_ADD, GL_ONE},
		[PASS_BLEND_MAX] = {GL_MAX, GL_ONE},
		[PASS_BLEND_FADE] = {GL_FUNC_REVERSE_SUBTRACT, GL_ONE_MINUS_SRC_ALPHA},
		[PASS_BLEND_OVER] = {GL_FUNC_ADD, GL_ONE_MINUS_SRC_ALPHA},
	};
	if (blend != PASS_BLEND_NONE) {
		glEnable(GL_BLEND);
		glBlendEquation(modes[blend].equation);
		glBlendFunc(GL_ONE, modes[blend].target_factor);
	}
}

static void submit(const struct pass_drawing *drawing, struct draw draw) {
	if (draw.indices) {
		glDrawElementsInstanced(drawing->primitive, (GLsizei)draw.vertices, GL_UNSIGNED_INT, NULL,
			(GLsizei)draw.instances);
	} else {
		glDrawArraysInstanced(
			drawing->primitive, 0, (GLsizei)draw.vertices, (GLsizei)draw.instances);
	}
}

static void run(const struct pass_drawing *drawing, GLuint program, struct draw draw,
	struct pass_watcher *watcher) {
	draw.instances = drawing->instanced || draw.instances ? draw.instances : 1;
	if (draw.vertices == 0 || draw.instances == 0) {
		return;
	}
	glUseProgram(program);
	int inputs = enable_inputs(drawing, draw);
	enable_blending(drawing->blend);
	if (drawing->depth != PASS_DEPTH_NONE) {
		glEnable(GL_DEPTH_TEST);
		glDepthFunc(GL_LEQUAL);
		glDepthMask(drawing->depth == PASS_DEPTH_WRITE);
	}

	struct pass_run watched = {program, .primitive = drawing->primitive, .vertices = draw.vertices,
		.instances = draw.instances, .indexed = draw.indices != 0};
	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, draw.indices);
	if (!watcher || watcher->begin(watcher, &watched)) {
		submit(drawing, draw);
		if (watcher) {
			watcher->end(watcher);
		}
	}

	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
	glDisable(GL_DEPTH_TEST);
	glDepthMask(GL_TRUE);
	glDisable(GL_BLEND);
	glBlendEquation(GL_FUNC_ADD);
	for (int i = 0; i < inputs; i++) {
		glDisableVertexAttribArray(i);
		glVertexAttribDivisor(i, 0);
	}
}

void draw_pass(const struct pass *pass, GLuint program, struct draw draw) {
	run(pass->drawing, program, draw, compute_watcher());
}

void draw_unwatched(const struct pass_drawing *drawing, GLuint program, struct draw draw) {
	run(drawing, program, draw, NULL);
}

void draw_barrier(void) {
	memory_barrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT |
		GL_UNIFORM_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
		GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}
