/*
 * A model of the shader instructions that a Raspberry Pi 4 runs for a pass. They are counted for
 * each lane, so an instruction that 16 lanes run in lockstep counts 16 times.
 *
 * The figures are in gpu/instructions/, which tests/portability/instructions.py generates by
 * running the Pi's machine code on the data of warmed-up frames.
 */
#pragma once

#include "gpu/compute.h"

/* What one variant of a pass did in one preset, at the power of a Pi 4 and 1920x1080. */
struct instruction_row {
	const char *preset; /* "" for a pass that all systems share */
	const char *path, *defines;
	double per_invocation; /* for a draw: per vertex, with binning and the repeats in other tiles */
	/* The rest describes a draw. */
	double vertices; /* of all instances together */
	double coverage; /* the fragments that were shaded, for each pixel of the viewport */
	double per_fragment;
	double entries; /* the primitives in all the tiles' lists */
	double lines; /* the cache lines of vertex input that all the tiles read */
};

/*
 * Returns the row of this preset and variant. Failing that, it returns the costliest row of the
 * variant, then the costliest of the pass, and then NULL. `preset` may be NULL.
 */
const struct instruction_row *instruction_row_find(
	const char *preset, const char *path, const char *defines);

/* The instructions of one run, into a viewport of this many pixels if it draws. */
double instructions_of_run(
	const struct instruction_row *row, const struct pass_run *run, double pixels);
