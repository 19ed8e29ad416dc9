#include "limiter_reference.h"

#include <string.h>

#include "base/maths.h"

static void window_mean(const struct picture *light, int left, int top, int side, double mean[3]) {
	int width = (int)fmin(side, COLUMNS);
	int height = (int)fmin(side, ROWS);
	left = (int)clamp(left, 0, COLUMNS - width);
	top = (int)clamp(top, 0, ROWS - height);
	for (int c = 0; c < 3; c++) {
		mean[c] = 0;
		for (int i = 0; i < width * height; i++) {
			mean[c] += light->at[top + i / width][left + i % width][c] / (width * height);
		}
	}
}

/* Whether it is flashing. */
static bool follow(const struct limiter_reference *limiter, struct reference_track *track,
	const double rgb[3], bool red, double least, double elapsed) {
	double linear = red ? 1.6 * (rgb[0] - rgb[1] - rgb[2])
						: 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
	double value = fmax(linear, 0);
	bool counts = !red || rgb[0] > 0.77 * (rgb[0] + rgb[1] + rgb[2]) + 1e-3;
	if (!limiter->started) {
		*track = (struct reference_track){
			{-9, -9, -9, -9, -9}, value, value, 0, linear, linear, 0, false};
	}
	track->floor = fmin(linear, mix(linear, track->floor, exp(-elapsed / 2)));
	track->ceiling = fmax(linear, mix(linear, track->ceiling, exp(-elapsed / 2)));
	track->counts |= counts;
	bool rose = track->heading <= 0 && value >= track->low + least;
	bool changed = rose || (track->heading >= 0 && value <= track->high - least);
	if (changed && track->counts) {
		if (limiter->now - track->changes[3] < 0.9 || limiter->now - track->changes[4] < 1.1) {
			track->alarm_until = limiter->now + 0.5;
		}
		memmove(&track->changes[1], &track->changes[0], sizeof(double[4]));
		track->changes[0] = limiter->now;
	}
	if (changed) {
		track->counts = counts;
		track->heading = rose ? 1 : -1;
		track->low = track->high = value;
	}
	track->low = fmin(track->low, value);
	track->high = fmax(track->high, value);
	return limiter->now < track->alarm_until;
}

static bool wide_alarm(
	struct limiter_reference *limiter, const struct picture *light, bool red, double elapsed) {
	bool alarm = false;
	for (int level = 1; level < LEVELS; level++) {
		int stride = 1 << level;
		for (int y = 0; y == 0 || y + 2 * stride < ROWS; y += stride) {
			for (int x = 0; x == 0 || x + 2 * stride < COLUMNS; x += stride) {
				double mean[3];
				window_mean(light, x, y, 3 * stride, mean);
				alarm |=
					follow(limiter, &limiter->tracks[level][y][x][red], mean, red, 0.069, elapsed);
			}
		}
	}
	return alarm;
}

static void watch(struct limiter_reference *limiter, const struct picture *light, double elapsed) {
	bool wide[2] = {
		wide_alarm(limiter, light, false, elapsed), wide_alarm(limiter, light, true, elapsed)};
	for (int y = 0; y < ROWS; y++) {
		for (int x = 0; x < COLUMNS; x++) {
			double mean[3];
			window_mean(light, x - 1, y - 1, 3, mean);
			double shown = fmin(1, (1 - limiter->tile_hold[y][x]) * exp(elapsed / 0.3));
			for (int red = 0; red < 2; red++) {
				struct reference_track *track = &limiter->tracks[0][y][x][red];
				if (follow(limiter, track, mean, red, 0.09, elapsed) || wide[red]) {
					shown = fmin(shown, 0.035 / fmax(track->ceiling - track->floor, 1e-6));
				}
			}
			limiter->tile_hold[y][x] = 1 - shown;
		}
	}
}

static double strongest_near(const struct limiter_reference *limiter, int x, int y) {
	x = (int)clamp(x, 0, COLUMNS - 1);
	y = (int)clamp(y, 0, ROWS - 1);
	double hold = 0;
	for (int row = y < 2 ? 0 : y - 2; row <= y + 2 && row < ROWS; row++) {
		for (int column = x < 2 ? 0 : x - 2; column <= x + 2 && column < COLUMNS; column++) {
			hold = fmax(hold, limiter->tile_hold[row][column]);
		}
	}
	return hold;
}

static void hold(
	struct limiter_reference *limiter, const struct picture *light, int x, int y, double elapsed) {
	static const double spline[3] = {0.125, 0.75, 0.125};
	double share = 0;
	for (int i = 0; i < 9; i++) {
		share +=
			spline[i % 3] * spline[i / 3] * strongest_near(limiter, x + i % 3 - 1, y + i / 3 - 1);
	}
	double old = limiter->share[y][x];
	for (int c = 0; c < 3; c++) {
		double *held = &limiter->held.at[y][x][c];
		if (share > old) {
			*held = (*held * old + limiter->before.at[y][x][c] * (share - old)) / share;
		}
		*held = mix(light->at[y][x][c], *held, exp(-8 * (1 - share) * elapsed));
		limiter->shown.at[y][x][c] = mix(light->at[y][x][c], *held, share);
	}
	limiter->share[y][x] = share;
}

void reference_limit(
	struct limiter_reference *limiter, const struct picture *light, double elapsed) {
	limiter->now += elapsed;
	watch(limiter, light, elapsed);
	for (int i = 0; i < ROWS * COLUMNS; i++) {
		hold(limiter, light, i % COLUMNS, i / COLUMNS, elapsed);
	}
	limiter->before = *light;
	limiter->started = true;
}
