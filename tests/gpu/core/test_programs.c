/*
 * Tests compiling beside the frame loop: which thread links a program, that the loop never waits,
 * that edits replace programs safely, and that a context can be destroyed at any moment.
 *
 * glLinkProgram is wrapped so that a test can hold the compiler's thread in the middle of a job.
 */
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/pool.h"
#include "gpu/program.h"
#include "unit.h"

#define SHADER_PATH "store.comp"
#define VARIANT_COUNT 3

/* The shader stores BASE plus a number that each test writes into its text. */
static const struct pass passes[] = {
	{.path = SHADER_PATH, .options = "BASE", .writes = "Result"},
	{.path = "gpu/clear.comp", .writes = "Vectors"},
};

static const struct pass_list list = {
	.name = "test",
	.passes = passes,
	.count = COUNT_OF(passes),
	.variants = (const char *const[]){"BASE=100u", "BASE=200u", "BASE=300u", NULL},
};

static struct gpu *gpu;
static pthread_t loop_thread;
static atomic_int links_on_loop, links_elsewhere;
static atomic_bool hold_next_link;
static sem_t link_reached, link_released;
static bool refuse_sharing, refuse_binaries;
static atomic_int binaries_loaded;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
__typeof__(glLinkProgram) __real_glLinkProgram, __wrap_glLinkProgram;
__typeof__(glProgramBinary) __real_glProgramBinary, __wrap_glProgramBinary;
__typeof__(eglCreateContext) __real_eglCreateContext, __wrap_eglCreateContext;

void __wrap_glLinkProgram(GLuint program) {
	if (pthread_equal(pthread_self(), loop_thread)) {
		links_on_loop++;
	} else {
		links_elsewhere++;
		if (atomic_exchange(&hold_next_link, false)) {
			sem_post(&link_reached);
			sem_wait(&link_released);
		}
	}
	__real_glLinkProgram(program);
}

void __wrap_glProgramBinary(GLuint program, GLenum format, const void *binary, GLsizei length) {
	if (!refuse_binaries) {
		binaries_loaded++;
		__real_glProgramBinary(program, format, binary, length);
	}
}

EGLContext __wrap_eglCreateContext(
	EGLDisplay display, EGLConfig config, EGLContext shared, const EGLint *attributes) {
	return shared && refuse_sharing ? EGL_NO_CONTEXT
									: __real_eglCreateContext(display, config, shared, attributes);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Replaces the shader folder with one whose shader stores BASE plus `term`. */
static void write_shader(const char *term) {
	struct shader_dir *dir = calloc(1, sizeof(*dir));
	struct shader_file *file = calloc(1, sizeof(*file));
	if (!dir || !file ||
		asprintf(&file->text,
			"layout(local_size_x = 1) in;\n"
			"layout(std430, binding = 0) writeonly buffer Result { uint result; };\n"
			"void main() { result = BASE + %s; }\n",
			term) < 0) {
		abort();
	}
	file->name = file->path = strdup(SHADER_PATH);
	*dir = (struct shader_dir){.files = file, .count = 1};
	source_use_dir(dir, false);
}

/* Runs a program, and returns what it stored. */
static uint32_t run(GLuint program) {
	struct pool pool;
	pool_init(&pool, gpu);
	uint32_t result = 0;
	GLuint buffer = pool_buffer(&pool, sizeof(result));
	bind_storage(0, buffer);
	compute_pass(program, 1, 1);
	assert_true(buffer_read(buffer, 0, &result, sizeof(result)));
	pool_finish(&pool);
	assert_int_equal(glGetError(), GL_NO_ERROR);
	return result;
}

static void poll_until_ready(unsigned variants) {
	while (!programs_ready(gpu, &list, variants)) {
		sched_yield();
	}
}

static struct refresh_result poll_until_refreshed(void) {
	struct refresh_result result;
	while (!programs_poll_refresh(gpu, &result)) {
		sched_yield();
	}
	return result;
}

/* Asks for every variant, and returns once the thread is held in the first one's link. */
static void request_and_hold(void) {
	hold_next_link = true;
	assert_false(programs_ready(gpu, &list, ALL_VARIANTS));
	sem_wait(&link_reached);
}

static int set_up(void **state) {
	(void)state;
	loop_thread = pthread_self();
	links_on_loop = links_elsewhere = binaries_loaded = 0;
	refuse_sharing = refuse_binaries = false;
	sem_init(&link_reached, 0, 0);
	sem_init(&link_released, 0, 0);
	write_shader("1u");
	gpu = gpu_create_headless();
	return gpu ? 0 : -1;
}

static int tear_down(void **state) {
	(void)state;
	sem_post(&link_released);
	gpu_destroy(gpu);
	source_use_dir(NULL, false);
	return 0;
}

TEST(the_loop_links_nothing_and_is_not_held_up_by_the_compiler) {
	request_and_hold();
	for (int frame = 0; frame < 10; frame++) {
		assert_false(programs_ready(gpu, &list, ALL_VARIANTS));
	}
	sem_post(&link_released);
	poll_until_ready(ALL_VARIANTS);
	for (int variant = 0; variant < VARIANT_COUNT; variant++) {
		assert_int_equal(run(programs_get(gpu, &list, variant)[0]), 100 * (variant + 1) + 1);
	}
	assert_int_equal(links_on_loop, 0);
	/* The second pass has no options, so all the variants share one program. */
	assert_int_equal(links_elsewhere, VARIANT_COUNT + 1);
	assert_int_equal(programs_get(gpu, &list, 0)[1], programs_get(gpu, &list, 2)[1]);
}

TEST(only_the_variants_that_are_asked_for_are_compiled) {
	assert_false(programs_ready(gpu, &list, VARIANT_BIT(1)));
	programs_wait(gpu);
	assert_int_equal(links_on_loop + links_elsewhere, COUNT_OF(passes));
	poll_until_ready(VARIANT_BIT(1));
	assert_int_equal(links_on_loop + links_elsewhere, COUNT_OF(passes));
}

TEST(a_program_that_is_needed_at_once_does_not_wait_for_its_turn) {
	request_and_hold();
	assert_int_equal(run(programs_get(gpu, &list, 2)[0]), 301);
	sem_post(&link_released);
	poll_until_ready(ALL_VARIANTS);
	assert_int_equal(links_on_loop, COUNT_OF(passes));
	assert_int_equal(links_on_loop + links_elsewhere, VARIANT_COUNT + 1);
}

TEST(a_failure_counts_as_ready_and_is_not_tried_again) {
	write_shader("nothing");
	poll_until_ready(VARIANT_BIT(0));
	assert_false(gpu->failed);
	write_shader("1u");
	const GLuint *programs = programs_get(gpu, &list, 0);
	assert_true(programs[0] == 0 && programs[1] != 0 && gpu->failed);
	gpu->failed = false;

	programs_refresh(gpu);
	assert_int_equal(poll_until_refreshed().rebuilt, 1);
	assert_int_equal(run(programs[0]), 101);
}

TEST(an_edit_is_built_beside_the_loop_and_a_mistake_keeps_the_last_good_program) {
	poll_until_ready(VARIANT_BIT(0) | VARIANT_BIT(1));
	const GLuint *first = programs_get(gpu, &list, 0);
	const GLuint *second = programs_get(gpu, &list, 1);
	struct refresh_result result;

	write_shader("2u");
	hold_next_link = true;
	programs_refresh(gpu);
	assert_false(programs_poll_refresh(gpu, &result));
	sem_wait(&link_reached);
	assert_false(programs_poll_refresh(gpu, &result));
	assert_int_equal(run(first[0]), 101);
	sem_post(&link_released);
	result = poll_until_refreshed();
	assert_int_equal(result.rebuilt, 2);
	assert_string_equal(result.message, "");
	assert_true(run(first[0]) == 102 && run(second[0]) == 202);
	assert_false(programs_poll_refresh(gpu, &result));

	write_shader("nothing");
	programs_refresh(gpu);
	result = poll_until_refreshed();
	assert_int_equal(result.rebuilt, 0);
	assert_non_null(strstr(result.message, SHADER_PATH ":3: "));
	assert_int_equal(run(first[0]), 102);
	assert_int_equal(links_on_loop, 0);
}

TEST(an_edit_during_a_rebuild_is_not_lost) {
	poll_until_ready(VARIANT_BIT(0));
	const GLuint *programs = programs_get(gpu, &list, 0);
	write_shader("2u");
	hold_next_link = true;
	programs_refresh(gpu);
	assert_false(programs_poll_refresh(gpu, &(struct refresh_result){0}));
	sem_wait(&link_reached);
	write_shader("3u");
	programs_refresh(gpu);
	sem_post(&link_released);
	poll_until_refreshed();
	assert_int_equal(run(programs[0]), 103);
}

/* This is what happens when the GPU is reset, or the player stops, during a reload. */
TEST(a_context_can_be_replaced_while_it_compiles) {
	for (int round = 0; round < 3; round++) {
		request_and_hold();
		sem_post(&link_released);
		gpu_destroy(gpu);
		gpu = gpu_create_headless();
		assert_non_null(gpu);
	}
	poll_until_ready(ALL_VARIANTS);
	assert_int_equal(run(programs_get(gpu, &list, 1)[0]), 201);
	assert_int_equal(links_on_loop, 0);
}

TEST(without_a_second_context_the_loop_compiles_one_program_in_each_call) {
	refuse_sharing = true;
	for (int call = 1; call <= VARIANT_COUNT + 1; call++) {
		assert_false(programs_ready(gpu, &list, ALL_VARIANTS));
		assert_int_equal(links_on_loop, call);
	}
	assert_true(programs_ready(gpu, &list, ALL_VARIANTS));
	write_shader("2u");
	programs_refresh(gpu);
	assert_int_equal(poll_until_refreshed().rebuilt, VARIANT_COUNT);
	assert_int_equal(run(programs_get(gpu, &list, 2)[0]), 302);
	assert_int_equal(links_elsewhere, 0);
}

TEST(with_little_memory_a_program_is_reloaded_from_its_binary_or_else_kept) {
	GLint formats = 0;
	glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
	gpu->caps.little_memory = true;
	poll_until_ready(VARIANT_BIT(0));
	assert_int_equal(binaries_loaded, formats > 0 ? COUNT_OF(passes) : 0);
	assert_int_equal(run(programs_get(gpu, &list, 0)[0]), 101);
	refuse_binaries = true;
	poll_until_ready(VARIANT_BIT(1));
	assert_int_equal(run(programs_get(gpu, &list, 1)[0]), 201);
}

#define CONTEXT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
	const struct CMUnitTest tests[] = {
		CONTEXT_TEST(the_loop_links_nothing_and_is_not_held_up_by_the_compiler),
		CONTEXT_TEST(only_the_variants_that_are_asked_for_are_compiled),
		CONTEXT_TEST(a_program_that_is_needed_at_once_does_not_wait_for_its_turn),
		CONTEXT_TEST(a_failure_counts_as_ready_and_is_not_tried_again),
		CONTEXT_TEST(an_edit_is_built_beside_the_loop_and_a_mistake_keeps_the_last_good_program),
		CONTEXT_TEST(an_edit_during_a_rebuild_is_not_lost),
		CONTEXT_TEST(a_context_can_be_replaced_while_it_compiles),
		CONTEXT_TEST(without_a_second_context_the_loop_compiles_one_program_in_each_call),
		CONTEXT_TEST(with_little_memory_a_program_is_reloaded_from_its_binary_or_else_kept),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
