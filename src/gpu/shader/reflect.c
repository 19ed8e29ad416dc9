/* Lists a program's resources through OpenGL's program interface queries. */
#include "gpu/shader/reflect.h"

#include <string.h>

#include "base/maths.h"

static GLint property(GLuint program, GLenum interface, GLint index, GLenum name) {
	GLint value = 0;
	glGetProgramResourceiv(program, interface, index, 1, &name, 1, NULL, &value);
	return value;
}

static GLint count_of(GLuint program, GLenum interface) {
	GLint count = 0;
	glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
	return count;
}

static void add(struct program_resources *resources, struct program_resource resource) {
	if (resources->count < PROGRAM_RESOURCES_MAX) {
		resources->items[resources->count++] = resource;
	}
}

static void add_blocks(struct program_resources *resources, GLuint program, GLenum interface,
	enum resource_kind kind) {
	for (GLint i = 0; i < count_of(program, interface); i++) {
		struct program_resource block = {
			.kind = kind, .binding = property(program, interface, i, GL_BUFFER_BINDING)};
		glGetProgramResourceName(program, interface, i, sizeof(block.name), NULL, block.name);
		add(resources, block);
	}
}

/* Adds nothing unless the uniform is a sampler or an image, or an array of them. */
static void add_uniform(struct program_resources *resources, GLuint program, GLint index) {
	static const struct {
		GLint type;
		enum resource_kind kind;
		bool volume;
	} types[] = {
		{GL_SAMPLER_2D, RESOURCE_SAMPLER, false},
		{GL_SAMPLER_3D, RESOURCE_SAMPLER, true},
		{GL_IMAGE_2D, RESOURCE_IMAGE, false},
		{GL_IMAGE_3D, RESOURCE_IMAGE, true},
	};
	GLint type = property(program, GL_UNIFORM, index, GL_TYPE);
	for (size_t i = 0; i < COUNT_OF(types); i++) {
		if (types[i].type != type) {
			continue;
		}
		struct program_resource texture = {.kind = types[i].kind, .volume = types[i].volume};
		texture.vertex_only =
			property(program, GL_UNIFORM, index, GL_REFERENCED_BY_VERTEX_SHADER) &&
			!property(program, GL_UNIFORM, index, GL_REFERENCED_BY_FRAGMENT_SHADER);
		glGetProgramResourceName(
			program, GL_UNIFORM, index, sizeof(texture.name), NULL, texture.name);
		texture.name[strcspn(texture.name, "[")] = '\0';
		glGetUniformuiv(
			program, property(program, GL_UNIFORM, index, GL_LOCATION), &texture.binding);
		for (GLint left = property(program, GL_UNIFORM, index, GL_ARRAY_SIZE); left > 0; left--) {
			add(resources, texture);
			texture.binding++;
		}
	}
}

void reflect_resources(GLuint program, struct program_resources *resources) {
	resources->count = 0;
	add_blocks(resources, program, GL_UNIFORM_BLOCK, RESOURCE_UNIFORM_BLOCK);
	add_blocks(resources, program, GL_SHADER_STORAGE_BLOCK, RESOURCE_STORAGE_BLOCK);
	for (GLint i = 0; i < count_of(program, GL_UNIFORM); i++) {
		add_uniform(resources, program, i);
	}
}

GLuint reflect_bound_object(const struct program_resource *resource) {
	static const GLenum indexed[] = {
		[RESOURCE_UNIFORM_BLOCK] = GL_UNIFORM_BUFFER_BINDING,
		[RESOURCE_STORAGE_BLOCK] = GL_SHADER_STORAGE_BUFFER_BINDING,
		[RESOURCE_IMAGE] = GL_IMAGE_BINDING_NAME,
	};
	GLint object = 0;
	if (resource->kind == RESOURCE_SAMPLER) {
		glActiveTexture(GL_TEXTURE0 + resource->binding);
		glGetIntegerv(resource->volume ? GL_TEXTURE_BINDING_3D : GL_TEXTURE_BINDING_2D, &object);
	} else {
		glGetIntegeri_v(indexed[resource->kind], resource->binding, &object);
	}
	return (GLuint)object;
}
