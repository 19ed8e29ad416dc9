#include "spies.h"

#include <string.h>
#include <unistd.h>

struct spies spies;

static bool on_frame_loop(void) {
	return gettid() == getpid();
}

static void count_allocation(void) {
	if (on_frame_loop()) {
		spies.allocations++;
	}
}

static void count_compile(void) {
	if (on_frame_loop()) {
		spies.compiles++;
	}
	while (!on_frame_loop() && spies.stall_compiler) {
		usleep(1000);
	}
}

/* The linker chooses these names. NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*) */
#define SPY(type, name, ...) \
	type __real_##name(__VA_ARGS__); \
	type __wrap_##name(__VA_ARGS__); \
	type __wrap_##name(__VA_ARGS__)

#define SPY_ON_NAMES(kind) \
	SPY(void, glGen##kind, GLsizei count, GLuint *names) { \
		spies.gl_objects += count; \
		__real_glGen##kind(count, names); \
	} \
	SPY(void, glDelete##kind, GLsizei count, const GLuint *names) { \
		for (GLsizei i = 0; i < count; i++) { \
			spies.gl_objects -= names[i] != 0; \
		} \
		__real_glDelete##kind(count, names); \
	}

SPY_ON_NAMES(Buffers)
SPY_ON_NAMES(Textures)

SPY(void *, malloc, size_t size) {
	count_allocation();
	return __real_malloc(size);
}

SPY(void *, calloc, size_t count, size_t size) {
	count_allocation();
	return __real_calloc(count, size);
}

SPY(void *, realloc, void *block, size_t size) {
	count_allocation();
	return __real_realloc(block, size);
}

SPY(void *, reallocarray, void *block, size_t count, size_t size) {
	count_allocation();
	return __real_reallocarray(block, count, size);
}

SPY(char *, strdup, const char *text) {
	count_allocation();
	return __real_strdup(text);
}

SPY(GLuint, glCreateProgram, void) {
	spies.gl_objects++;
	return __real_glCreateProgram();
}

SPY(void, glDeleteProgram, GLuint program) {
	spies.gl_objects -= program != 0;
	__real_glDeleteProgram(program);
}

SPY(void, glCompileShader, GLuint shader) {
	count_compile();
	__real_glCompileShader(shader);
}

SPY(void, glLinkProgram, GLuint program) {
	count_compile();
	if (!spies.break_programs) {
		__real_glLinkProgram(program);
	}
}

SPY(GLsync, glFenceSync, GLenum condition, GLbitfield flags) {
	spies.gl_objects++;
	return __real_glFenceSync(condition, flags);
}

SPY(void, glDeleteSync, GLsync fence) {
	spies.gl_objects -= fence != NULL;
	__real_glDeleteSync(fence);
}

SPY(enum health, deck_health, struct deck *deck) {
	enum health health = __real_deck_health(deck);
	bool is_frozen = spies.frozen && strcmp(spies.frozen, deck->cue.entry->preset->name) == 0;
	return is_frozen ? HEALTH_FROZEN : health;
}

SPY(void, deck_reseed, struct deck *deck, uint64_t seed) {
	spies.reseeds++;
	__real_deck_reseed(deck, seed);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*) */
