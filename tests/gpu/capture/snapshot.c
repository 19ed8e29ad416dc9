/* Reads a pass's uniforms, buffers, textures and vertex input back from OpenGL. */
#include "snapshot.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "gpu/shader/reflect.h"
#include "gpu/texture.h"
#include "gpu/tiles.h"

#define CHANNELS 4

/* Writes a new file, and returns its path. */
static json_t *save(const char *folder, const char *suffix, const void *data, size_t bytes) {
	static int count;
	json_t *path = json_sprintf("%s/%d%s", folder, count++, suffix);
	FILE *file = fopen(json_string_value(path), "we");
	if (!file || !data || fwrite(data, 1, bytes, file) != bytes || fclose(file) != 0) {
		err(EXIT_FAILURE, "cannot write %s", json_string_value(path));
	}
	return path;
}

static GLint integer(GLenum name) {
	GLint value = 0;
	glGetIntegerv(name, &value);
	return value;
}

json_t *snapshot_program(const char *folder, const struct compile_job *job) {
	const char *paths[] = {job->pass->vertex, job->pass->path};
	json_t *files = json_array();
	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		struct shader_source source;
		if (paths[i] && source_init(&source, paths[i], &job->options, SOURCE_ANY)) {
			json_array_append_new(
				files, save(folder, strrchr(paths[i], '.'), source.text, strlen(source.text)));
			source_finish(&source);
		}
	}
	return json_pack(
		"{ss ss so}", "path", job->pass->path, "defines", job->options.defines, "files", files);
}

/* `saved` holds the files of this run's buffers by name, because a buffer may be bound twice. */
static json_t *save_buffer(const char *folder, GLuint buffer, json_t *saved) {
	char key[16];
	snprintf(key, sizeof(key), "%u", buffer);
	if (buffer && !json_object_get(saved, key)) {
		GLint bytes = 0;
		glBindBuffer(GL_COPY_READ_BUFFER, buffer);
		glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
		void *data = buffer_copy_out(buffer, bytes);
		json_object_set_new(saved, key, save(folder, "", data, bytes));
		free(data);
	}
	return buffer ? json_incref(json_object_get(saved, key)) : json_null();
}

/* Returns numpy's name for one of OpenGL's types. */
static const char *type_name(GLint type) {
	static const char *const names[] = {"i1", "u1", "i2", "u2", "i4", "u4", "f4"};
	if (type != GL_HALF_FLOAT && (type < GL_BYTE || type > GL_FLOAT)) {
		errx(EXIT_FAILURE, "the type %#x is not known", (unsigned)type);
	}
	return type == GL_HALF_FLOAT ? "f2" : names[type - GL_BYTE];
}

static void attach(GLuint texture, struct texture_params params, int layer) {
	if (params.depth) {
		glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
	} else {
		glFramebufferTexture2D(
			GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, params.level);
	}
}

/* Adds the texels to `description`, with four channels each. */
static void save_texels(
	const char *folder, GLuint texture, struct texture_params params, json_t *description) {
	GLint previous = integer(GL_READ_FRAMEBUFFER_BINDING);
	GLuint framebuffer = 0;
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
	attach(texture, params, 0);
	GLint kind = 0;
	glGetFramebufferAttachmentParameteriv(
		GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &kind);
	GLint type = kind == GL_UNSIGNED_NORMALIZED ? GL_UNSIGNED_BYTE : kind;
	bool whole = type == GL_INT || type == GL_UNSIGNED_INT;
	size_t slice =
		(size_t)params.width * params.height * CHANNELS * (type == GL_UNSIGNED_BYTE ? 1 : 4);
	int layers = params.depth ? params.depth : 1;
	char *data = malloc(slice * layers);
	for (int layer = 0; data && layer < layers; layer++) {
		attach(texture, params, layer);
		glReadPixels(0, 0, params.width, params.height, whole ? GL_RGBA_INTEGER : GL_RGBA, type,
			data + slice * layer);
	}
	json_object_set_new(description, "file", save(folder, "", data, slice * layers));
	json_object_set_new(description, "type", json_string(type_name(type)));
	free(data);
	glBindFramebuffer(GL_READ_FRAMEBUFFER, previous);
	glDeleteFramebuffers(1, &framebuffer);
}

static const char *wrap_name(GLenum target, GLenum axis) {
	GLint wrap = 0;
	glGetTexParameteriv(target, axis, &wrap);
	return wrap == GL_REPEAT ? "repeat" : wrap == GL_MIRRORED_REPEAT ? "mirror" : "clamp";
}

/* An image is only written, so its size is enough. */
static json_t *describe_texture(
	const char *folder, const struct program_resource *resource, GLuint texture) {
	struct texture_params params = texture_describe(texture, resource->volume);
	GLenum target = resource->volume ? GL_TEXTURE_3D : GL_TEXTURE_2D;
	GLint filter = 0;
	glGetTexParameteriv(target, GL_TEXTURE_MAG_FILTER, &filter);
	json_t *description = json_pack("{so sb s[sss]}", "size",
		json_pack(resource->volume ? "[iii]" : "[ii]", params.width, params.height, params.depth),
		"linear", filter == GL_LINEAR, "wrap", wrap_name(target, GL_TEXTURE_WRAP_S),
		wrap_name(target, GL_TEXTURE_WRAP_T), wrap_name(target, GL_TEXTURE_WRAP_R));
	if (texture && resource->kind == RESOURCE_SAMPLER) {
		save_texels(folder, texture, params, description);
	}
	return description;
}

static json_t *describe_textures(const char *folder, GLuint program) {
	struct program_resources resources;
	reflect_resources(program, &resources);
	json_t *textures = json_object();
	for (int i = 0; i < resources.count; i++) {
		const struct program_resource *resource = &resources.items[i];
		if (resource->kind == RESOURCE_SAMPLER || resource->kind == RESOURCE_IMAGE) {
			if (!json_object_get(textures, resource->name)) {
				json_object_set_new(textures, resource->name, json_array());
			}
			json_array_append_new(json_object_get(textures, resource->name),
				describe_texture(folder, resource, reflect_bound_object(resource)));
		}
	}
	return textures;
}

static json_t *describe_blocks(const char *folder, GLuint program, enum resource_kind kind) {
	struct program_resources resources;
	reflect_resources(program, &resources);
	json_t *blocks = json_object();
	json_t *saved = json_object();
	for (int i = 0; i < resources.count; i++) {
		const struct program_resource *resource = &resources.items[i];
		if (resource->kind == kind) {
			char binding[16];
			snprintf(binding, sizeof(binding), "%u", resource->binding);
			json_object_set_new(
				blocks, binding, save_buffer(folder, reflect_bound_object(resource), saved));
		}
	}
	json_decref(saved);
	return blocks;
}

json_t *snapshot_storage(const char *folder, GLuint program) {
	return describe_blocks(folder, program, RESOURCE_STORAGE_BLOCK);
}

/* Appends one element of a uniform to `vectors`: a vector of words for each column. */
static void add_element(GLuint program, GLint location, GLenum type, json_t *vectors) {
	int side = type >= GL_FLOAT_MAT2 && type <= GL_FLOAT_MAT4 ? 2 + (int)(type - GL_FLOAT_MAT2) : 0;
	union {
		float reals[16];
		GLint integers[16];
		GLuint words[16];
	} value = {0};
	if (side || type == GL_FLOAT || (type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4)) {
		glGetUniformfv(program, location, value.reals);
	} else if (type == GL_INT || (type >= GL_INT_VEC2 && type <= GL_INT_VEC4)) {
		glGetUniformiv(program, location, value.integers);
	} else {
		glGetUniformuiv(program, location, value.words);
	}
	for (int i = 0; i < 4 && type >= GL_BOOL && type <= GL_BOOL_VEC4; i++) {
		value.words[i] = value.words[i] ? UINT32_MAX : 0;
	}
	for (int column = 0; column < (side ? side : 1); column++) {
		json_t *vector = json_array();
		for (int row = 0; row < (side ? side : 4); row++) {
			json_array_append_new(vector, json_integer(value.words[column * side + row]));
		}
		json_array_append_new(vectors, vector);
	}
}

/* The uniforms that are in no block. */
static json_t *describe_uniforms(GLuint program) {
	json_t *uniforms = json_object();
	GLint count = 0;
	glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
	for (GLint i = 0; i < count; i++) {
		char name[64];
		GLint length = 0;
		GLenum type = 0;
		glGetActiveUniform(program, i, sizeof(name), NULL, &length, &type, name);
		GLint location = glGetUniformLocation(program, name);
		if (location >= 0) {
			json_t *vectors = json_array();
			for (GLint element = 0; element < length; element++) {
				add_element(program, location + element, type, vectors);
			}
			name[strcspn(name, "[")] = '\0';
			json_object_set_new(uniforms, name, vectors);
		}
	}
	return uniforms;
}

static GLint attribute(GLuint index, GLenum name) {
	GLint value = 0;
	glGetVertexAttribiv(index, name, &value);
	return value;
}

static json_t *describe_attributes(const char *folder, json_t *saved) {
	json_t *attributes = json_array();
	for (GLuint i = 0; attribute(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED); i++) {
		void *offset = NULL;
		GLint stride = 0;
		glGetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &offset);
		glGetIntegeri_v(GL_VERTEX_BINDING_STRIDE, i, &stride);
		json_array_append_new(attributes,
			json_pack("{so ss si sb sI si si}", "file",
				save_buffer(folder, attribute(i, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING), saved),
				"type", type_name(attribute(i, GL_VERTEX_ATTRIB_ARRAY_TYPE)), "components",
				attribute(i, GL_VERTEX_ATTRIB_ARRAY_SIZE), "integer",
				attribute(i, GL_VERTEX_ATTRIB_ARRAY_INTEGER), "offset",
				(json_int_t)(intptr_t)offset, "stride", stride, "divisor",
				attribute(i, GL_VERTEX_ATTRIB_ARRAY_DIVISOR)));
	}
	return attributes;
}

static json_t *describe_draw(const char *folder, const struct pass_run *run, json_t *saved) {
	static const char *const modes[] = {"points", "lines", "line_loop", "line_strip", "triangles",
		"triangle_strip", "triangle_fan"};
	struct tile_layout layout = tile_layout_now();
	float line_width = 0;
	glGetFloatv(GL_LINE_WIDTH, &line_width);
	GLuint indices = run->indexed ? integer(GL_ELEMENT_ARRAY_BUFFER_BINDING) : 0;
	return json_pack("{ss si si so so sf s[ii] s[ii] si sb}", "mode", modes[run->primitive],
		"vertices", run->vertices, "instances", run->instances, "indices",
		save_buffer(folder, indices, saved), "attributes", describe_attributes(folder, saved),
		"line_width", line_width, "viewport", layout.width, layout.height, "tile",
		layout.tile_width, layout.tile_height, "samples", layout.samples, "culls",
		glIsEnabled(GL_CULL_FACE));
}

json_t *snapshot_run(
	const char *folder, const struct compile_job *job, const struct pass_run *run) {
	glMemoryBarrier(GL_ALL_BARRIER_BITS);
	json_t *saved = json_object();
	json_t *description = json_pack("{so so so so}", "uniforms", describe_uniforms(run->program),
		"ubo", describe_blocks(folder, run->program, RESOURCE_UNIFORM_BLOCK), "ssbo",
		snapshot_storage(folder, run->program), "textures",
		describe_textures(folder, run->program));
	json_object_update_new(description, snapshot_program(folder, job));
	json_object_update_new(description,
		job->pass->vertex ? describe_draw(folder, run, saved)
						  : json_pack("{s[iii]}", "groups", run->groups[0], run->groups[1], 1));
	json_decref(saved);
	if (glGetError() != GL_NO_ERROR) {
		errx(EXIT_FAILURE, "cannot read back what %s is given", job->pass->path);
	}
	return description;
}
