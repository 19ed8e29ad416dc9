#define LOG_MODULE "traffic"
#include "gpu/traffic.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/maths.h"
#include "gpu/pass.h"
#include "gpu/pool.h"

#define NOTE "\n// Traffic: "

static GLint property(GLuint program, GLenum interface, GLint index, GLenum name) {
	GLint value = 0;
	glGetProgramResourceiv(program, interface, index, 1, &name, 1, NULL, &value);
	return value;
}

static GLint resource_count(GLuint program, GLenum interface) {
	GLint count = 0;
	glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
	return count;
}

static struct traffic_use *add_use(
	struct traffic_plan *plan, GLuint program, GLenum interface, GLint index) {
	assert(plan->count < TRAFFIC_USES_MAX);
	struct traffic_use *use = &plan->uses[plan->count++];
	glGetProgramResourceName(program, interface, index, sizeof(use->name), NULL, use->name);
	return use;
}

static void add_blocks(struct traffic_plan *plan, GLuint program, const struct usage *usage) {
	for (GLint i = 0; i < resource_count(program, GL_SHADER_STORAGE_BLOCK); i++) {
		struct traffic_use *use = add_use(plan, program, GL_SHADER_STORAGE_BLOCK, i);
		use->kind = GL_SHADER_STORAGE_BLOCK;
		use->binding = property(program, GL_SHADER_STORAGE_BLOCK, i, GL_BUFFER_BINDING);
		use->access = usage_of_block(usage, use->name);
	}
}

static bool is_image(GLenum kind) {
	return kind == GL_IMAGE_2D || kind == GL_IMAGE_3D || kind == GL_UNSIGNED_INT_IMAGE_2D;
}

static bool is_sampler(GLenum kind) {
	return kind == GL_SAMPLER_2D || kind == GL_SAMPLER_3D || kind == GL_UNSIGNED_INT_SAMPLER_2D;
}

/* Images are only ever bound for writing. */
static void add_textures(struct traffic_plan *plan, GLuint program) {
	for (GLint i = 0; i < resource_count(program, GL_UNIFORM); i++) {
		GLenum kind = property(program, GL_UNIFORM, i, GL_TYPE);
		bool counts = is_image(kind) || is_sampler(kind);
		GLint elements = counts ? property(program, GL_UNIFORM, i, GL_ARRAY_SIZE) : 0;
		for (GLint element = 0; element < elements; element++) {
			struct traffic_use *use = add_use(plan, program, GL_UNIFORM, i);
			GLint unit = 0;
			glGetUniformiv(program, property(program, GL_UNIFORM, i, GL_LOCATION), &unit);
			use->name[strcspn(use->name, "[")] = '\0';
			use->kind = kind;
			use->binding = unit + element;
			use->access = (struct access){is_sampler(kind), is_image(kind)};
		}
	}
}

/* An element of an array goes by the array's name. */
static void apply_row(struct traffic_use *use, const struct pass *pass) {
	if (use->kind == GL_SHADER_STORAGE_BLOCK) {
		bool updated = pass_names_contain(pass->updates, use->name);
		use->access.reads = updated || pass_names_contain(pass->reads, use->name);
		use->access.writes = updated || pass_names_contain(pass->writes, use->name);
	}
	use->access.reads &= !pass_names_contain(pass->rarely_reads, use->name);
	for (int i = 0; i < PASS_SCATTERED_MAX && pass->scattered[i].name; i++) {
		if (strcmp(pass->scattered[i].name, use->name) == 0) {
			use->lines = pass->scattered[i].lines;
		}
	}
}

static bool skip(const char **at, const char *words) {
	bool found = strncmp(*at, words, strlen(words)) == 0;
	*at += found ? strlen(words) : 0;
	return found;
}

/* One that names what this variant of the shader does not use changes nothing. */
static bool apply_note(struct traffic_plan *plan, const char *at) {
	size_t length = strcspn(at, ",\n");
	struct traffic_use unused = {0};
	struct traffic_use *use = &unused;
	for (int i = 0; i < plan->count; i++) {
		if (strlen(plan->uses[i].name) == length && strncmp(plan->uses[i].name, at, length) == 0) {
			use = &plan->uses[i];
		}
	}
	at += length;
	if (!skip(&at, ", ")) {
		return false;
	}
	if (skip(&at, "only in a strobe.")) {
		use->access = (struct access){false, false};
		return true;
	}
	char *end = NULL;
	use->lines = strtod(at, &end);
	at = end;
	return use->lines > 0 && (skip(&at, " lines each.") || skip(&at, " line each."));
}

bool traffic_plan_init(struct traffic_plan *plan, GLuint program, const char *path,
	const struct shader_options *options) {
	*plan = (struct traffic_plan){0};
	struct shader_source source;
	if (!source_init(&source, path, options, SOURCE_ANY)) {
		return false;
	}
	struct usage usage;
	bool understood = usage_init(&usage, source.text);
	if (understood) {
		add_blocks(plan, program, &usage);
		add_textures(plan, program);
		usage_finish(&usage);
	} else {
		log_error("%s: it is too large to model", source.main_file);
	}
	for (int i = 0; options->pass && i < plan->count; i++) {
		apply_row(&plan->uses[i], options->pass);
	}
	for (const char *at = source.text; !options->pass && understood && (at = strstr(at, NOTE));) {
		at += strlen(NOTE);
		understood = apply_note(plan, at);
		if (!understood) {
			log_error("%s: cannot read \"Traffic: %.*s\"; write \"NAME, 2 lines each.\"",
				source.main_file, (int)strcspn(at, "\n"), at);
		}
	}
	source_finish(&source);
	return understood;
}

static bool is_volume(GLenum kind) {
	return kind == GL_SAMPLER_3D || kind == GL_IMAGE_3D;
}

/* The buffer or texture that is bound for `use`, or 0. */
static GLuint bound_for(const struct traffic_use *use) {
	GLint name = 0;
	if (is_sampler(use->kind)) {
		glActiveTexture(GL_TEXTURE0 + use->binding);
		glGetIntegerv(is_volume(use->kind) ? GL_TEXTURE_BINDING_3D : GL_TEXTURE_BINDING_2D, &name);
	} else {
		glGetIntegeri_v(
			is_image(use->kind) ? GL_IMAGE_BINDING_NAME : GL_SHADER_STORAGE_BUFFER_BINDING,
			use->binding, &name);
	}
	return name;
}

static double buffer_size(GLuint buffer) {
	GLint64 size = 0;
	glBindBuffer(GL_COPY_READ_BUFFER, buffer);
	glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
	return (double)size;
}

static double texture_size(GLuint texture, GLenum target) {
	/* One that no pass uses, of the 48 that every GPU has. */
	enum {
		SPARE_UNIT = 31
	};
	static const GLenum sides[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH};
	glActiveTexture(GL_TEXTURE0 + SPARE_UNIT);
	glBindTexture(target, texture);
	GLint value = 0;
	glGetTexLevelParameteriv(target, 0, GL_TEXTURE_INTERNAL_FORMAT, &value);
	double size = (double)pool_texel_bytes(value);
	for (size_t i = 0; i < COUNT_OF(sides); i++) {
		glGetTexLevelParameteriv(target, 0, sides[i], &value);
		size *= value;
	}
	return size;
}

double traffic_bytes(const struct traffic_plan *plan, double invocations) {
	GLuint sampled[TRAFFIC_USES_MAX] = {0};
	double total = 0;
	for (int i = 0; i < plan->count; i++) {
		const struct traffic_use *use = &plan->uses[i];
		GLuint name = bound_for(use);
		/* Two samplers of one texture share its lines. */
		for (int earlier = 0; earlier < i && is_sampler(use->kind); earlier++) {
			name = sampled[earlier] == name ? 0 : name;
		}
		if (!name) {
			continue;
		}
		sampled[i] = is_sampler(use->kind) ? name : 0;
		double whole = use->kind == GL_SHADER_STORAGE_BLOCK
			? buffer_size(name)
			: texture_size(name, is_volume(use->kind) ? GL_TEXTURE_3D : GL_TEXTURE_2D);
		double bytes = use->lines > 0 ? use->lines * TRAFFIC_LINE_BYTES * invocations : whole;
		total += (use->access.reads + use->access.writes) *
			(whole <= TRAFFIC_CACHE_BYTES ? fmin(bytes, whole) : bytes);
	}
	return total;
}
