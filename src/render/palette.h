/* Palettes as lookup tables, interpolated in OKLab. No GL. */
#pragma once

#include "base/assets.h"

/* As in shaders/lib/canvas.glsl. */
#define PALETTE_SIZE 256

struct palette_table {
	float oklab[PALETTE_SIZE][3];
};

void palette_table_init(struct palette_table *table, const struct palette *palette);

/* The palette that lies at `t` from `from` to `to`, as RGBA in linear light. */
void palette_table_blend(const struct palette_table *from, const struct palette_table *to, double t,
	float light[PALETTE_SIZE][4]);
