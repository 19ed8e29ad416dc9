#include "limiter_reference.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "shader_maths.h"

#define LONG_AGO (-9)

/* What is known of the frame so far. */
struct findings {
	bool barred, too_fast, strobing;
	bool flashing[ROWS][COLUMNS], busy[ROWS][COLUMNS];
	/* Whether wide windows are barred, or strobing in each measure; and the cells they cover. */
	bool wide_barred, wide_strobing[MEASURES];
	int left, top, right, bottom;
	double tiles, net_fall, fall_squares;
	double regions, movement_squares;
};

struct box {
	int left, top, width, height;
};

static struct reference_reading read_light(const double rgb[3], bool red) {
	double luminance = LUMINANCE_RED * rgb[0] + LUMINANCE_GREEN * rgb[1] + LUMINANCE_BLUE * rgb[2];
	return red ? (struct reference_reading){fmax(REDNESS_SCALE * (rgb[0] - rgb[1] - rgb[2]), 0),
					 rgb[0] > RED_SHARE * (rgb[0] + rgb[1] + rgb[2]) + RED_MARGIN}
			   : (struct reference_reading){luminance, luminance < DARKER};
}

static struct box fit_square(int left, int top, int side) {
	int width = (int)fmin(side, COLUMNS);
	int height = (int)fmin(side, ROWS);
	return (struct box){
		(int)clamp(left, 0, COLUMNS - width), (int)clamp(top, 0, ROWS - height), width, height};
}

static struct reference_reading read_box(const struct picture *light, struct box box, bool red) {
	double mean[3] = {0};
	int area = box.width * box.height;
	for (int i = 0; i < 3 * area; i++) {
		mean[i % 3] +=
			light->at[box.top + i / 3 / box.width][box.left + i / 3 % box.width][i % 3] / area;
	}
	return read_light(mean, red);
}

static struct reference_track fresh_track(struct reference_reading now) {
	return (struct reference_track){
		{LONG_AGO, LONG_AGO, LONG_AGO, LONG_AGO, LONG_AGO, LONG_AGO}, now, now, 0};
}

static void add_time(double times[6], double time) {
	memmove(&times[1], &times[0], sizeof(double[5]));
	times[0] = time;
}

static int change_to(
	const struct reference_track *track, struct reference_reading now, double least) {
	if (track->heading <= 0 && now.value >= track->low.value + least &&
		(now.counts || track->low.counts)) {
		return 1;
	}
	return -(track->heading >= 0 && now.value <= track->high.value - least &&
		(now.counts || track->high.counts));
}

static bool follow(
	struct reference_track *track, struct reference_reading now, double least, double time) {
	int change = change_to(track, now, least);
	if (change) {
		add_time(track->changes, time);
		track->heading = change;
	}
	track->low = change || now.value < track->low.value ? now : track->low;
	track->high = change || now.value > track->high.value ? now : track->high;
	return change;
}

/* Whether showing this frame is barred. */
static bool watch_window(const struct limiter_reference *limiter, struct reference_window *window,
	const struct picture *light, struct box box, bool red, struct findings *findings) {
	struct reference_reading now = read_box(light, box, red);
	double time = limiter->now;
	if (!limiter->started) {
		*window = (struct reference_window){
			fresh_track(now), fresh_track(now), now.value, now.value, 0, false, false};
		return false;
	}
	bool excessive = time - window->drawn.changes[5] <= SECOND;
	if (follow(&window->drawn, now, DRAWN_CHANGE, time)) {
		window->strobing_until =
			excessive && window->excessive ? time + STROBE_TIME : window->strobing_until;
		window->excessive = excessive;
	}
	double kept = exp(-limiter->elapsed / ENVELOPE_TIME);
	window->floor = fmin(now.value, mix(now.value, window->floor, kept));
	window->ceiling = fmax(now.value, mix(now.value, window->ceiling, kept));

	follow(
		&window->shown, read_box(&limiter->shown, box, red), SHOWN_CHANGE, time - limiter->elapsed);
	double oldest = time - window->shown.changes[5];
	window->fast &= oldest <= SAFE_SECOND;
	bool changes =
		change_to(&window->shown, now, window->fast || oldest < FAST ? FAST_CHANGE : SHOWN_CHANGE);
	window->fast |= changes && oldest < FAST;
	findings->too_fast |= changes && window->fast;
	bool on_beat =
		box.width == TILE && window->shown.changes[0] - window->shown.changes[4] > TWO_CYCLES;
	return changes && (window->fast || (oldest <= SECOND && !on_beat));
}

static void watch_wide(struct limiter_reference *limiter, const struct picture *light, bool red,
	struct findings *findings) {
	for (int level = 1; level < LEVELS; level++) {
		int stride = 1 << level;
		for (int y = 0; y == 0 || y + (TILE - 1) * stride < ROWS; y += stride) {
			for (int x = 0; x == 0 || x + (TILE - 1) * stride < COLUMNS; x += stride) {
				struct box box = fit_square(x, y, TILE * stride);
				struct reference_window *window = &limiter->windows[level][y][x][red];
				bool barred = watch_window(limiter, window, light, box, red, findings);
				bool strobing = limiter->now < window->strobing_until;
				findings->wide_barred |= barred;
				findings->wide_strobing[red] |= strobing;
				if (barred || strobing) {
					findings->left = (int)fmin(findings->left, box.left);
					findings->top = (int)fmin(findings->top, box.top);
					findings->right = (int)fmax(findings->right, box.left + box.width);
					findings->bottom = (int)fmax(findings->bottom, box.top + box.height);
				}
			}
		}
	}
}

static void watch_tile(struct limiter_reference *limiter, const struct picture *light, int x, int y,
	struct findings *findings) {
	struct box box = fit_square(x - TILE / 2, y - TILE / 2, TILE);
	struct reference_window *windows = limiter->windows[0][y][x];
	bool barred = false;
	bool joins = false;
	for (int red = 0; red < MEASURES; red++) {
		barred |= watch_window(limiter, &windows[red], light, box, red, findings);
		joins |= windows[red].ceiling - windows[red].floor > STEADY_SWING;
	}
	joins &=
		x >= findings->left && x < findings->right && y >= findings->top && y < findings->bottom;
	findings->barred |= barred;
	findings->flashing[y][x] |= barred || (joins && findings->wide_barred);
	for (int red = 0; red < MEASURES; red++) {
		findings->busy[y][x] |= limiter->now - windows[red].drawn.changes[3] <= SECOND;
		if (limiter->now < windows[red].strobing_until || (joins && findings->wide_strobing[red])) {
			double fall =
				read_box(&limiter->shown, box, red).value - read_box(light, box, red).value;
			findings->flashing[y][x] = findings->strobing = true;
			findings->tiles++;
			findings->net_fall += fall;
			findings->fall_squares += pow(fmax(fall, 0), 2);
		}
	}
}

static struct reference_reading read_sample(
	const struct picture *light, int column, int row, int index, bool red) {
	uint32_t x = SAMPLES_A_SIDE * column + index % SAMPLES_A_SIDE;
	uint32_t y = SAMPLES_A_SIDE * row + index / SAMPLES_A_SIDE;
	uint32_t state = hash2(x, y);
	double across = (x + next_random(&state)) / (SAMPLES_A_SIDE * REGION_COLUMNS);
	double down = (y + next_random(&state)) / (SAMPLES_A_SIDE * REGION_ROWS);
	return read_light(light->at[(int)(down * ROWS)][(int)(across * COLUMNS)], red);
}

static void follow_sample(const struct limiter_reference *limiter,
	const struct reference_region *region, struct reference_sample *sample,
	struct reference_reading now) {
	if (!limiter->started) {
		sample->track = fresh_track(now);
	}
	if (sample->lead < 0 && limiter->now - region->reversals[0] > LATENESS) {
		sample->lead = sample->streak = 0;
	}
	if (follow(&sample->track, now, DRAWN_CHANGE, limiter->now)) {
		sample->streak = sample->lead > 0 ? 1 : sample->streak + 1;
		sample->lead += sample->lead < 1;
	}
}

static void reverse(struct reference_region *region, double time, bool in_step) {
	double oldest = time - region->reversals[5];
	bool excessive = in_step && oldest <= SECOND;
	if (excessive && (region->excessive || time < region->strobing_until)) {
		region->strobing_until = time + STROBE_TIME;
	} else if (excessive && time >= region->held_until) {
		region->barred_until = region->reversals[5] + (oldest < FAST ? SAFE_SECOND : SECOND);
	}
	region->excessive = excessive;
	add_time(region->reversals, time);
	for (struct reference_sample *s = region->samples; s < region->samples + SAMPLES; s++) {
		s->streak = s->lead < 0 ? 0 : s->streak;
		s->lead -= s->lead >= 0;
	}
}

/* Returns the square of how far this frame moves the region's pattern. */
static double watch_region(
	struct limiter_reference *limiter, const struct picture *light, int column, int row, bool red) {
	struct reference_region *region = &limiter->regions[row][column][red];
	double time = limiter->now;
	for (int i = 0; i < 6 && !limiter->started; i++) {
		region->reversals[i] = region->strobing_until = LONG_AGO;
	}
	if (time - limiter->elapsed < region->strobing_until && time >= region->strobing_until) {
		add_time(region->reversals, time);
	}
	if (read_sample(&limiter->share, column, row, 0, false).value > 0) {
		region->held_until = time + STROBE_TIME;
	}
	int leading = 0, over = 0, full = 0, stray = 0, count = 0;
	double along = 0, net = 0, absolute = 0, squares = 0;
	for (int i = 0; i < SAMPLES; i++) {
		struct reference_sample *sample = &region->samples[i];
		struct reference_reading now = read_sample(light, column, row, i, red);
		follow_sample(limiter, region, sample, now);
		int streak = sample->streak + (time < region->strobing_until + SECOND);
		leading += sample->lead > 0;
		over += sample->lead > 0 && streak >= TOO_MANY;
		full += streak - (sample->lead > 0) >= TOO_MANY - 1;
		stray += sample->streak > 0 && sample->streak <= STRAY_STREAK;
		if (streak >= TOO_MANY - 2) {
			double step = now.value - read_sample(&limiter->history, column, row, i, red).value;
			count++;
			along += step * sample->track.heading * (sample->lead == 0 ? 1 : -1);
			net += step;
			absolute += fabs(step);
			squares += step * step;
		}
	}
	if (leading >= REVERSAL_SAMPLES) {
		reverse(region, time,
			full >= REVERSAL_SAMPLES && full >= 2 * stray && over >= REVERSAL_SAMPLES / 2);
	}
	double n = fmax(count, 2);
	return 2 * net > absolute
		? 0
		: fmax((along * along - squares) / (n * (n - 1)), pow(SLIDING_SHARE * absolute / n, 2));
}

static void watch_regions(struct limiter_reference *limiter, const struct picture *light, bool red,
	struct findings *findings) {
	for (int i = 0; i < REGION_ROWS * REGION_COLUMNS; i++) {
		int column = i % REGION_COLUMNS, row = i / REGION_COLUMNS;
		double movement = watch_region(limiter, light, column, row, red);
		findings->barred |= limiter->now < limiter->regions[row][column][red].barred_until;
		if (limiter->now < limiter->regions[row][column][red].strobing_until) {
			findings->strobing = true;
			findings->regions++;
			findings->movement_squares += movement;
		}
	}
	for (int i = 0; i < ROWS * COLUMNS; i++) {
		int x = i % COLUMNS, y = i / COLUMNS;
		int column = (int)((x + 0.5) * REGION_COLUMNS / COLUMNS);
		const struct reference_region *region =
			&limiter->regions[(int)((y + 0.5) * REGION_ROWS / ROWS)][column][red];
		findings->flashing[y][x] |=
			limiter->now < fmax(region->barred_until, region->strobing_until);
	}
}

static bool decide_to_hold(struct limiter_reference *limiter, const struct findings *findings) {
	bool strobing = findings->strobing || findings->wide_strobing[0] || findings->wide_strobing[1];
	double tiles = fmax(findings->tiles, 1);
	double cost = fmax(NET_FALL_WEIGHT * findings->net_fall / tiles,
		sqrt(fmax(findings->fall_squares / tiles,
			findings->movement_squares / fmax(findings->regions, 1))));
	double credit =
		limiter->credit + (CREDIT_RATE + CREDIT_GROWTH * limiter->credit) * limiter->elapsed;
	bool held = findings->barred || findings->wide_barred || (strobing && cost > credit);
	limiter->credit = !strobing ? 0 : held ? fmin(credit, 1) : clamp(credit - cost, 0, CREDIT_KEPT);
	return held;
}

static double share_held(const struct findings *findings, int x, int y) {
	bool spread = findings->too_fast || findings->strobing || findings->wide_strobing[0] ||
		findings->wide_strobing[1];
	double share = 0;
	for (int i = 0; i < ROWS * COLUMNS; i++) {
		int across = abs(i % COLUMNS - x), down = abs(i / COLUMNS - y);
		bool flashing = findings->flashing[i / COLUMNS][i % COLUMNS] ||
			(spread && findings->busy[i / COLUMNS][i % COLUMNS]);
		if (flashing && across <= HOLD_MARGIN + 1 && down <= HOLD_MARGIN + 1) {
			share = fmax(share, (across > HOLD_MARGIN ? 0.5 : 1) * (down > HOLD_MARGIN ? 0.5 : 1));
		}
	}
	return share;
}

void reference_limit(
	struct limiter_reference *limiter, const struct picture *light, double elapsed) {
	limiter->now += elapsed;
	limiter->elapsed = elapsed;
	struct findings findings = {.left = COLUMNS, .top = ROWS};
	for (int red = 0; red < MEASURES; red++) {
		watch_wide(limiter, light, red, &findings);
		watch_regions(limiter, light, red, &findings);
	}
	for (int i = 0; i < ROWS * COLUMNS; i++) {
		watch_tile(limiter, light, i % COLUMNS, i / COLUMNS, &findings);
	}
	bool held = decide_to_hold(limiter, &findings);
	for (int i = 0; i < ROWS * COLUMNS; i++) {
		int x = i % COLUMNS, y = i / COLUMNS;
		double share = held ? share_held(&findings, x, y) : 0;
		for (int c = 0; c < 3; c++) {
			limiter->share.at[y][x][c] = share;
			double *recorded = &limiter->history.at[y][x][c];
			*recorded = share > 0 ? *recorded : light->at[y][x][c];
			limiter->shown.at[y][x][c] = mix(light->at[y][x][c], *recorded, share);
		}
	}
	limiter->started = true;
}
