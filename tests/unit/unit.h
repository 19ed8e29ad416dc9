/* cmocka, and shows made from text in a scratch folder. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/clock.h"
#include "base/maths.h"
#include "show/load.h"
#include "show/show.h"

/* Defines a test that has no use for cmocka's state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Runs the tests with the scratch folder as the working directory. */
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

/* cmocka 1.1.5 compares only floats, and lets NaN pass. */
#define assert_near(actual, expected, tolerance) \
	do { \
		double actual_ = (actual), expected_ = (expected); \
		if (!(fabs(actual_ - expected_) <= (tolerance))) { \
			fail_msg("%s is %.12g, not %.12g", #actual, actual_, expected_); \
		} \
	} while (0)
#define assert_exactly(actual, expected) assert_near(actual, expected, 0)

/* Under emulation, the longest sweeps try only one case in this many. */
#ifdef EMULATED
#define SWEEP_STRIDE 5
#else
#define SWEEP_STRIDE 1
#endif

#define PLAYS_P "playlist = ( \"p\" );"
/* A show of one slime preset, `p`, with these settings. */
#define PRESET(settings) "presets = { p = { system = \"slime\"; " settings " }; };" PLAYS_P

void write_file(const char *path, const char *text);

/* Loads `text` as show.cfg. The show, or NULL, is good until the next load. */
const struct show *try_load(const char *text, struct show_request request);
/* The same, but a refusal fails the test. */
const struct show *load_with(const char *text, struct show_request request);
const struct show *load(const char *text);

/* What the last load reported, a line each. */
const char *messages(void);
int message_count(void);
void assert_reported(const char *part);

/* A playlist, and part of the one message that it gets. */
struct refusal {
	const char *text;
	const char *message;
};
void assert_refusals(const struct refusal *refusals, size_t count);

/* The canonical form. The caller frees it. */
char *printed(const struct show *show);

int index_of(const struct preset *preset, const char *name);
double value_of(const struct preset *preset, const char *name);
