#include "render/palette.h"

#include "base/maths.h"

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

static void stop_to_oklab(uint32_t stop, double lab[3]) {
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
		stop_to_oklab(palette->stops[stop], low);
		stop_to_oklab(palette->stops[stop + 1], high);
		for (int i = 0; i < 3; i++) {
			table->oklab[entry][i] = (float)mix(low[i], high[i], position - (double)stop);
		}
	}
}

void palette_table_blend(const struct palette_table *from, const struct palette_table *to, double t,
	float light[PALETTE_SIZE][4]) {
	for (int entry = 0; entry < PALETTE_SIZE; entry++) {
		double lab[3];
		double cone[3];
		for (int i = 0; i < 3; i++) {
			lab[i] = mix(from->oklab[entry][i], to->oklab[entry][i], t);
		}
		for (int i = 0; i < 3; i++) {
			double root = dot(lab_to_cone[i], lab);
			cone[i] = root * root * root;
		}
		for (int i = 0; i < 3; i++) {
			light[entry][i] = (float)clamp(dot(cone_to_rgb[i], cone), 0, 1);
		}
		light[entry][3] = 1;
	}
}
