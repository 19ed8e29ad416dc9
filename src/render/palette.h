/* Palettes as lookup tables, interpolated in OKLab. No GL. */
#pragma once

#include "lib/constants.h"
#include "param/assets.h"

struct palette_table {
	float oklab[PALETTE_SIZE][3];
};

/* Converts an sRGB colour, given as 0xRRGGBB, to OKLab. */
void palette_oklab(uint32_t stop, double lab[3]);

void palette_table_init(struct palette_table *table, const struct palette *palette);

/* The preset parameters that change a palette's colours. */
struct palette_grade {
	double hue, saturation, radiance;
};

/* The palette at `t` from `from` to `to`, graded, as RGBA in linear light. Radiance may pass 1. */
void palette_table_blend(const struct palette_table *from, const struct palette_table *to, double t,
	struct palette_grade grade, float light[PALETTE_SIZE][4]);
