#define LOG_MODULE "shader"
#include "gpu/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"

#define STAGES_MAX 2

struct program_cache {
	struct program_cache *next;
	GLuint program; /* 0 while it has never been built */
	uint64_t digest; /* of the text that was last tried */
	const char *path;
	struct shader_options options;
	char defines[];
};

/* A program's text, ready to compile. */
struct recipe {
	struct shader_source sources[STAGES_MAX];
	GLenum stages[STAGES_MAX];
	int count;
	uint64_t digest;
};

static void recipe_finish(struct recipe *recipe) {
	for (int i = 0; i < recipe->count; i++) {
		source_finish(&recipe->sources[i]);
	}
}

static bool recipe_init(
	struct recipe *recipe, const struct program_cache *entry, enum source_origin origin) {
	bool draws = strstr(entry->path, ".frag") != NULL;
	*recipe = (struct recipe){
		.stages = {draws ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER, GL_VERTEX_SHADER}};
	for (int i = 0; i < 1 + draws; i++) {
		const char *path = i ? entry->options.vertex : entry->path;
		if (!source_init(&recipe->sources[i], path, &entry->options, origin)) {
			recipe_finish(recipe);
			return false;
		}
		recipe->count++;
		for (const char *c = recipe->sources[i].text; *c; c++) {
			recipe->digest = recipe->digest * 1000003 + (unsigned char)*c;
		}
	}
	return true;
}

static bool attach(
	GLuint program, GLenum stage, const struct shader_source *source, char *message) {
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, 1, (const char *const *)&source->text, NULL);
	glCompileShader(shader);
	GLint compiled = 0;
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	if (compiled) {
		glAttachShader(program, shader);
	} else {
		char raw[PROGRAM_MESSAGE_MAX] = "";
		glGetShaderInfoLog(shader, sizeof(raw), NULL, raw);
		source_explain(source, raw, message, PROGRAM_MESSAGE_MAX);
	}
	glDeleteShader(shader);
	return compiled;
}

static bool link_program(GLuint program, const struct recipe *recipe, char *message) {
	glLinkProgram(program);
	GLint linked = 0;
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	if (!linked) {
		int used = snprintf(message, PROGRAM_MESSAGE_MAX,
			"%.500s: it does not link: ", recipe->sources[0].main_file);
		glGetProgramInfoLog(program, PROGRAM_MESSAGE_MAX - used, NULL, message + used);
	}
	return linked;
}

/* A driver keeps much memory for a shader while it is attached. */
static void detach_shaders(GLuint program) {
	GLuint shaders[STAGES_MAX];
	GLsizei count = 0;
	glGetAttachedShaders(program, STAGES_MAX, &count, shaders);
	for (GLsizei i = 0; i < count; i++) {
		glDetachShader(program, shaders[i]);
	}
}

/* Others hold the old program's name, so that takes on the new one's shaders. */
static void transplant(GLuint from, GLuint to) {
	GLuint shaders[STAGES_MAX];
	GLsizei count = 0;
	glGetAttachedShaders(from, STAGES_MAX, &count, shaders);
	for (GLsizei i = 0; i < count; i++) {
		glAttachShader(to, shaders[i]);
	}
	glLinkProgram(to);
	detach_shaders(to);
}

/* Leaves the entry's program as it was, and the reason in `message`, if it cannot. */
static bool build(struct program_cache *entry, const struct recipe *recipe, char *message) {
	GLuint program = glCreateProgram();
	bool built = true;
	for (int i = 0; i < recipe->count && built; i++) {
		built = attach(program, recipe->stages[i], &recipe->sources[i], message);
	}
	built = built && link_program(program, recipe, message);
	if (built && !entry->program) {
		detach_shaders(program);
		entry->program = program;
		return true;
	}
	if (built) {
		transplant(program, entry->program);
	}
	glDeleteProgram(program);
	return built;
}

/* Builds it unless its text is what was last tried. True if that gave it new code. */
static bool update(struct program_cache *entry, enum source_origin origin, char *message) {
	struct recipe recipe;
	if (!recipe_init(&recipe, entry, origin)) {
		return false;
	}
	char problem[PROGRAM_MESSAGE_MAX] = "";
	bool built = recipe.digest != entry->digest && build(entry, &recipe, problem);
	entry->digest = origin == SOURCE_ANY ? recipe.digest : entry->digest;
	/* A mistake in a shared file is the same in every program. */
	if (problem[0] && strcmp(problem, message) != 0) {
		log_error("%s does not compile:\n%s", entry->path, problem);
		memcpy(message, problem, sizeof(problem));
	}
	recipe_finish(&recipe);
	return built;
}

GLuint program_get(struct gpu *gpu, const char *path, const struct shader_options *options) {
	struct shader_options wanted = options ? *options : (struct shader_options){0};
	const char *defines = wanted.defines ? wanted.defines : "";
	struct program_cache *entry = gpu->programs;
	while (entry &&
		(strcmp(entry->path, path) != 0 || strcmp(entry->defines, defines) != 0 ||
			entry->options.params != wanted.params)) {
		entry = entry->next;
	}
	size_t size = strlen(defines) + 1;
	/* A failure is remembered too, so that a looping show does not stall on it again. */
	if (!entry && (entry = malloc(sizeof(*entry) + size))) {
		*entry = (struct program_cache){.next = gpu->programs, .path = path, .options = wanted};
		entry->options.defines = memcpy(entry->defines, defines, size);
		gpu->programs = entry;
		char message[PROGRAM_MESSAGE_MAX] = "";
		if (!update(entry, SOURCE_ANY, message) && source_falls_back()) {
			update(entry, SOURCE_EMBEDDED, message);
		}
	}
	if (!entry || !entry->program) {
		gpu->failed = true;
		return 0;
	}
	return entry->program;
}

bool programs_ready(struct gpu *gpu, const struct pass_list *list, unsigned variants) {
	bool failed = gpu->failed;
	for (int i = 0; i < pass_variant_count(list); i++) {
		if (variants & VARIANT_BIT(i)) {
			programs_get(gpu, list, i);
		}
	}
	gpu->failed = failed;
	return true;
}

void programs_wait(struct gpu *gpu, const struct pass_list *list, unsigned variants) {
	programs_ready(gpu, list, variants);
}

const GLuint *programs_get(struct gpu *gpu, const struct pass_list *list, int variant) {
	static struct {
		const struct pass *passes;
		const struct param *params;
		int variant;
		GLuint names[PASSES_MAX];
	} sets[128];
	int at = 0;
	while (sets[at].passes &&
		(sets[at].passes != list->passes || sets[at].params != list->params ||
			sets[at].variant != variant)) {
		at++;
	}
	sets[at].passes = list->passes;
	sets[at].params = list->params;
	sets[at].variant = variant;
	for (int i = 0; i < list->count; i++) {
		char defines[PASS_DEFINES_MAX];
		pass_defines(list, i, variant, defines);
		sets[at].names[i] = program_get(gpu, list->passes[i].path,
			&(struct shader_options){defines, list->params, list->param_count,
				list->passes[i].vertex, &list->passes[i]});
	}
	return sets[at].names;
}

int program_refresh(struct gpu *gpu, char message[PROGRAM_MESSAGE_MAX]) {
	int rebuilt = 0;
	message[0] = '\0';
	for (struct program_cache *entry = gpu->programs; entry; entry = entry->next) {
		rebuilt += update(entry, SOURCE_ANY, message);
	}
	return rebuilt;
}

void program_for_each(const struct gpu *gpu,
	void (*visit)(void *data, const char *path, const struct shader_options *options), void *data) {
	for (const struct program_cache *entry = gpu->programs; entry; entry = entry->next) {
		visit(data, entry->path, &entry->options);
	}
}

const char *program_describe(
	const struct gpu *gpu, GLuint program, const struct shader_options **options) {
	for (const struct program_cache *entry = gpu->programs; entry; entry = entry->next) {
		if (entry->program == program) {
			*options = &entry->options;
			return entry->path;
		}
	}
	return NULL;
}

void program_cache_clear(struct gpu *gpu) {
	while (gpu->programs) {
		struct program_cache *entry = gpu->programs;
		gpu->programs = entry->next;
		glDeleteProgram(entry->program);
		free(entry);
	}
}
