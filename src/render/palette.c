/* Interpolates a palette in OKLab, and applies its hue, saturation and radiance. */
#include "render/palette.h"

#include <complex.h>
#include <stdbool.h>

#include "base/maths.h"

/* A palette that has been turned by this many degrees has at least this chroma in its middle. */
#define TINT_TURN 70.0
#define TINT_CHROMA 0.09
/* This much light may be clipped without anyone seeing it. */
#define GAMUT_SLACK 0.004
#define GAMUT_HALVINGS 9

/* The matrices that define OKLab (Ottosson, 2020). */
static const double rgb_to_cone[3][3] = {
	{0.4122214708, 0.5363325363, 0.0514459929},
	{0.2119034982, 0.6806995451, 0.1073969566},
	{0.0883024619, 0.2817188376, 0.6299787005},
};
static const double cone_to_lab[3][3] = {
	{0.2104542553, 0.7936177850, -0.0040720468},
	{1.9779984951, -2.4285922050, 0.4505937099},
	{0.0259040371, 0.7827717662, -0.8086757660},
};
static const double lab_to_cone[3][3] = {
	{1, 0.3963377774, 0.2158037573},
	{1, -0.1055613458, -0.0638541728},
	{1, -0.0894841775, -1.2914855480},
};
static const double cone_to_rgb[3][3] = {
	{4.0767416621, -3.3077115913, 0.2309699292},
	{-1.2684380046, 2.6097574011, -0.3413193965},
	{-0.0041960863, -0.7034186147, 1.7076147010},
};

static double dot(const double a[3], const double b[3]) {
	return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void palette_oklab(uint32_t stop, double lab[3]) {
	double rgb[3];
	double cone[3];
	for (int i = 0; i < 3; i++) {
		double encoded = ((stop >> (16 - 8 * i)) & 0xff) / 255.0;
		rgb[i] = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
	}
	for (int i = 0; i < 3; i++) {
		cone[i] = cbrt(dot(rgb_to_cone[i], rgb));
	}
	for (int i = 0; i < 3; i++) {
		lab[i] = dot(cone_to_lab[i], cone);
	}
}

void palette_table_init(struct palette_table *table, const struct palette *palette) {
	double spans = (double)palette->count - 1;
	for (int entry = 0; entry < PALETTE_SIZE; entry++) {
		double position = spans * entry / (PALETTE_SIZE - 1);
		size_t stop = (size_t)fmin(position, spans - 1);
		double low[3];
		double high[3];
		palette_oklab(palette->stops[stop], low);
		palette_oklab(palette->stops[stop + 1], high);
		for (int i = 0; i < 3; i++) {
			table->oklab[entry][i] = (float)mix(low[i], high[i], position - (double)stop);
		}
	}
}

/* Returns false if the colour had to be clipped. */
static bool oklab_to_light(const double lab[3], float light[4]) {
	double cone[3];
	for (int i = 0; i < 3; i++) {
		double root = dot(lab_to_cone[i], lab);
		cone[i] = root * root * root;
	}
	bool within = true;
	for (int i = 0; i < 3; i++) {
		double exact = dot(cone_to_rgb[i], cone);
		light[i] = (float)clamp(exact, 0, 1);
		within &= fabs(light[i] - exact) < GAMUT_SLACK;
	}
	light[3] = 1;
	return within;
}

/* Gives up chroma until the colour fits, since clipping would change its lightness. */
static void fit_gamut(const double lab[3], float light[4]) {
	if (oklab_to_light(lab, light)) {
		return;
	}
	double share = 0.5;
	for (int halving = 2; halving <= GAMUT_HALVINGS; halving++) {
		bool within = oklab_to_light((double[]){lab[0], share * lab[1], share * lab[2]}, light);
		share += ldexp(within ? 1 : -1, -halving);
	}
}

/* How much of a tint a colour of this lightness takes. Black and white take none. */
static double tint_share(double lightness) {
	return 0.5 - 0.5 * cos(TAU * clamp(lightness, 0, 1));
}

/*
 * Turning the hue of a grey does nothing, so a dull palette is tinted as its hue turns, in the hue
 * that it leans to. Returns the tint as a + bi in OKLab.
 */
static double complex tint_for(double lab[PALETTE_SIZE][3], double hue) {
	double complex lean = 1e-3 * I;
	double chroma = 0;
	double weight = 1e-9;
	for (int entry = 0; entry < PALETTE_SIZE; entry++) {
		double share = tint_share(lab[entry][0]);
		lean += share * (lab[entry][1] + I * lab[entry][2]);
		chroma += share * hypot(lab[entry][1], lab[entry][2]);
		weight += share;
	}
	double turned = fmin(fabs(remainder(hue, 360)) / TINT_TURN, 1);
	return lean / fmax(cabs(lean), 1e-9) * fmax(TINT_CHROMA - chroma / weight, 0) * turned;
}

static void apply_radiance(float light[PALETTE_SIZE][4], double radiance) {
	static const double luminance[3] = {0.2126, 0.7152, 0.0722};
	double background = dot(luminance, (double[]){light[0][0], light[0][1], light[0][2]});
	for (int entry = 1; entry < PALETTE_SIZE; entry++) {
		float *rgb = light[entry];
		double own = fmax(dot(luminance, (double[]){rgb[0], rgb[1], rgb[2]}), 1e-9);
		double gain = mix(1, exp2(radiance), fmax(1 - background / own, 0));
		for (int i = 0; i < 3; i++) {
			rgb[i] *= (float)gain;
		}
	}
}

void palette_table_blend(const struct palette_table *from, const struct palette_table *to, double t,
	struct palette_grade grade, float light[PALETTE_SIZE][4]) {
	double lab[PALETTE_SIZE][3];
	for (int entry = 0; entry < PALETTE_SIZE; entry++) {
		for (int i = 0; i < 3; i++) {
			lab[entry][i] = mix(from->oklab[entry][i], to->oklab[entry][i], t);
		}
	}
	double complex tint = tint_for(lab, grade.hue);
	double complex turn = grade.saturation * cexp(I * radians(grade.hue));
	for (int entry = 0; entry < PALETTE_SIZE; entry++) {
		const double *own = lab[entry];
		if (grade.hue == 0 && grade.saturation == 1) {
			oklab_to_light(own, light[entry]);
		} else {
			double complex colour = (own[1] + I * own[2] + tint * tint_share(own[0])) * turn;
			fit_gamut((double[]){own[0], creal(colour), cimag(colour)}, light[entry]);
		}
	}
	apply_radiance(light, grade.radiance);
}
