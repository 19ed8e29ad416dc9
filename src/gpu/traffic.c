/* Adds up the memory traffic of a pass from its row and from the objects that are bound. */
#include "gpu/traffic.h"

#include <string.h>

#include "base/maths.h"
#include "gpu/texture.h"

#define LINE_BYTES 64
#define CACHE_BYTES (128 << 10)
/* An estimate, as the hardware packs a tile's list itself: three indices and an instance number. */
#define ENTRY_BYTES 8

/* Returns 2 if the resource is both read and written, 1 if it is either, and otherwise 0. */
static int transfers(const struct pass *pass, const struct program_resource *resource) {
	const char *name = resource->name;
	if (resource->kind == RESOURCE_UNIFORM_BLOCK || pass_names_contain(pass->rarely_uses, name)) {
		return 0;
	}
	/* Samplers are only read, and images are only written. */
	if (resource->kind != RESOURCE_STORAGE_BLOCK) {
		return 1;
	}
	return pass_names_contain(pass->reads, name) + pass_names_contain(pass->writes, name) +
		2 * pass_names_contain(pass->updates, name);
}

/* Returns the cache lines that one invocation touches, or 0 if the pass covers the whole object. */
static double scattered_lines(const struct pass *pass, const char *name) {
	for (int i = 0; i < PASS_SCATTERED_MAX && pass->scattered[i].name; i++) {
		if (strcmp(pass->scattered[i].name, name) == 0) {
			return pass->scattered[i].lines;
		}
	}
	return 0;
}

static double buffer_bytes(GLuint buffer) {
	GLint64 size = 0;
	glBindBuffer(GL_COPY_READ_BUFFER, buffer);
	glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
	return (double)size;
}

static double object_bytes(const struct program_resource *resource, GLuint object) {
	return resource->kind == RESOURCE_STORAGE_BLOCK
		? buffer_bytes(object)
		: (double)texture_bytes(texture_describe(object, resource->volume));
}

/* The index of a sampler in its array, or 0. */
static int element_of(const struct program_resources *resources, int index) {
	int first = index;
	while (
		first > 0 && strcmp(resources->items[first - 1].name, resources->items[index].name) == 0) {
		first--;
	}
	return index - first;
}

/* Cache lines can add up to more than the whole object, unless that stays in the cache. */
static double cached(double bytes, double whole) {
	return whole <= CACHE_BYTES ? fmin(bytes, whole) : bytes;
}

double traffic_of_resources(const struct pass *pass, const struct program_resources *resources,
	double invocations, bool elements_apart) {
	GLuint sampled[PROGRAM_RESOURCES_MAX] = {0};
	double total = 0;
	for (int i = 0; i < resources->count; i++) {
		const struct program_resource *resource = &resources->items[i];
		int times = transfers(pass, resource);
		GLuint object = times > 0 ? reflect_bound_object(resource) : 0;
		if (resource->kind == RESOURCE_SAMPLER) {
			/* Two samplers of one texture share its cache lines, so the texture counts once. */
			for (int earlier = 0; earlier < i; earlier++) {
				bool apart =
					elements_apart && element_of(resources, earlier) != element_of(resources, i);
				object = sampled[earlier] == object && !apart ? 0 : object;
			}
			sampled[i] = object;
		}
		if (object) {
			double whole = object_bytes(resource, object);
			double lines = scattered_lines(pass, resource->name);
			total += times * (lines > 0 ? cached(lines * LINE_BYTES * invocations, whole) : whole);
		}
	}
	return total;
}

/* The bytes of the part of its buffer that a draw takes vertex input from. */
static double input_bytes(const struct pass_drawing *drawing, const struct pass_run *run) {
	if (!drawing || drawing->inputs[0].components == 0) {
		return 0;
	}
	GLint buffer = 0;
	GLint divisor = 0;
	glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
	glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &divisor);
	double elements = divisor ? divide_up(run->instances, divisor) : run->vertices;
	return fmin(elements * drawing->stride, buffer_bytes(buffer));
}

double traffic_of_geometry(
	const struct pass *pass, const struct pass_run *run, const struct instruction_row *row) {
	double vertices = pass_run_invocations(run);
	double input = input_bytes(pass->drawing, run);
	double entries = vertices;
	double input_again = input;
	if (row && row->vertices > 0) {
		entries = row->entries * vertices / row->vertices;
		input_again = cached(LINE_BYTES * row->lines * vertices / row->vertices, input);
	}
	/* The binner reads the indices and the input, and writes lists that the renderer reads. */
	return (run->indexed ? sizeof(uint32_t) * vertices : 0) + input + input_again +
		2 * ENTRY_BYTES * entries;
}
