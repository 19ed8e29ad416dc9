/* Adds up the memory traffic of a pass from its row and from the objects that are bound. */
#include "gpu/traffic.h"

#include <string.h>

#include "base/maths.h"
#include "gpu/shader/reflect.h"
#include "gpu/texture.h"

#define LINE_BYTES 64
#define CACHE_BYTES (128 << 10)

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

static double object_bytes(const struct program_resource *resource, GLuint object) {
	if (resource->kind != RESOURCE_STORAGE_BLOCK) {
		return (double)texture_bytes(texture_describe(object, resource->volume));
	}
	GLint64 size = 0;
	glBindBuffer(GL_COPY_READ_BUFFER, object);
	glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
	return (double)size;
}

double traffic_bytes(const struct pass *pass, GLuint program, double invocations) {
	struct program_resources resources;
	reflect_resources(program, &resources);
	GLuint sampled[PROGRAM_RESOURCES_MAX] = {0};
	double total = 0;
	for (int i = 0; i < resources.count; i++) {
		const struct program_resource *resource = &resources.items[i];
		int times = transfers(pass, resource);
		GLuint object = times > 0 ? reflect_bound_object(resource) : 0;
		if (resource->kind == RESOURCE_SAMPLER) {
			/* Two samplers of one texture share its cache lines, so the texture counts once. */
			for (int earlier = 0; earlier < i; earlier++) {
				object = sampled[earlier] == object ? 0 : object;
			}
			sampled[i] = object;
		}
		if (object) {
			double whole = object_bytes(resource, object);
			double lines = scattered_lines(pass, resource->name);
			double bytes = lines > 0 ? lines * LINE_BYTES * invocations : whole;
			total += times * (whole <= CACHE_BYTES ? fmin(bytes, whole) : bytes);
		}
	}
	return total;
}
