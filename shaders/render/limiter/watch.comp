// Reads each cell's light; follows the luminance and redness of windows from a tile's size to the
// whole picture's; writes how much to hold back at each cell. Runs as one group, because each
// barrier between passes would flush a Raspberry Pi's GPU.
#include "lib/items.glsl"
#include "render/limiter/track.glsl"

// Luminance, then redness: for the tile round each cell, then for the wider windows.
layout(std430, binding = 1) buffer Windows { Track tracks[]; };

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
// A red change is one of 20/320 in R - G - B, where red is 0.8 or more of the sum.
const vec3 REDNESS = 1.6 * vec3(1, -1, -1);
const float RED_SHARE = 0.77;
// In cells. Windows of each size overlap by two thirds.
const int TILE = 3;
// The least change that counts is under 0.1, to allow for the small picture's errors; and further
// under for wide windows, as an area of their size may lie only 69% inside the one that fits best.
const float TILE_CHANGE = 0.09;
const float WIDE_CHANGE = 0.069;
// The swing that is let through. The held picture's own ripple adds up to two thirds as much.
const float SWING_ALLOWED = 0.035;
// The real picture's share grows by e in this time, so all of it is back within a second or so.
const float RELEASE_TIME = 0.3;
// In cells: half a tile, and the reach of hold.comp's smoothing.
const int MARGIN = 2;

// A bit for each measure that is flashing in any window wider than a tile.
shared uint wide_alarms;
shared uint holding;

void synchronise() {
	memoryBarrierBuffer();
	memoryBarrierShared();
}

void accumulate(int index, int stride, int count) {
	vec4 sum = vec4(0);
	// Three at a time, since each load would otherwise wait for the store before it.
	for (int i = 0; i < count; i += 3, index += 3 * stride) {
		ivec3 at = index + stride * min(ivec3(0, 1, 2), count - 1 - i);
		vec4 a = cells[at.x].light, b = cells[at.y].light, c = cells[at.z].light;
		a += sum;
		b = at.y > at.x ? a + b : a;
		sum = at.z > at.y ? b + c : b;
		cells[at.x].light = a;
		cells[at.y].light = b;
		cells[at.z].light = sum;
	}
}

vec3 sum_before(ivec2 cell) {
	return cell.x > 0 && cell.y > 0 ? cells[cell_index(cell - 1)].light.rgb : vec3(0);
}

// Of a square that is moved, and then cut, to fit the picture.
vec3 mean_light(ivec2 corner, int side) {
	ivec2 size = min(ivec2(side), u.cells);
	ivec2 low = clamp(corner, ivec2(0), u.cells - size);
	ivec2 high = low + size;
	vec3 sum = sum_before(high) - sum_before(ivec2(low.x, high.y)) -
		sum_before(ivec2(high.x, low.y)) + sum_before(low);
	return sum / float(size.x * size.y);
}

Track watch(int window, int measure, vec3 light, float least) {
	float linear = dot(light, measure == 0 ? LUMINANCE : REDNESS);
	bool counts = measure == 0 || light.r > RED_SHARE * dot(light, vec3(1)) + 1e-3;
	Track track = tracks[2 * window + measure];
	follow(track, linear, counts, least);
	tracks[2 * window + measure] = track;
	return track;
}

// Exact for indices this small, and far cheaper on a Raspberry Pi than dividing integers.
ivec2 place_of(int index, int columns) {
	int row = int((float(index) + 0.5) / float(columns));
	return ivec2(index - row * columns, row);
}

// Tiles that each change slowly can, by taking turns, make a wider area flash.
void watch_wide_windows(int lane) {
	int first = u.cells.x * u.cells.y;
	for (int level = 1; TILE << (level - 1) < max(u.cells.x, u.cells.y); level++) {
		int side = TILE << level;
		ivec2 count = ((max(u.cells - side, 0) + (1 << level) - 1) >> level) + 1;
		for (int i = lane; i < count.x * count.y; i += GROUP_SIZE) {
			vec3 light = mean_light(place_of(i, count.x) << level, side);
			for (int measure = 0; measure < 2; measure++) {
				if (watch(first + i, measure, light, WIDE_CHANGE).alarm > 0.0) {
					atomicOr(wide_alarms, 1u << measure);
				}
			}
		}
		first += count.x * count.y;
	}
}

// Whatever raised the alarm, a tile is held by its own swing, so a calm one is left alone.
void watch_tile(int index) {
	vec3 light = mean_light(place_of(index, u.cells.x) - TILE / 2, TILE);
	float shown = u.first != 0 ? 1.0 : 1.0 - cells[index].tile_hold;
	shown = min(shown * exp(min(u.elapsed / RELEASE_TIME, 10.0)), 1.0);
	for (int measure = 0; measure < 2; measure++) {
		Track track = watch(index, measure, light, TILE_CHANGE);
		if (track.alarm > 0.0 || (wide_alarms & (1u << measure)) != 0u) {
			shown = min(shown, SWING_ALLOWED / max(track.envelope.y - track.envelope.x, 1e-6));
		}
	}
	cells[index].tile_hold = 1.0 - shown;
	if (shown < 1.0) {
		atomicOr(holding, 1u);
	}
}

float strongest_hold(ivec2 cell) {
	float hold = 0.0;
	for (int y = -MARGIN; y <= MARGIN; y++) {
		for (int x = -MARGIN; x <= MARGIN; x++) {
			hold = max(hold, cells[cell_index(cell + ivec2(x, y))].tile_hold);
		}
	}
	return hold;
}

void main() {
	int lane = int(gl_LocalInvocationIndex);
	int count = u.cells.x * u.cells.y;
	if (lane == 0) {
		wide_alarms = 0u;
		holding = 0u;
	}
	if (lane < u.cells.y) {
		accumulate(lane * u.cells.x, 1, u.cells.x);
	}
	synchronise();
	barrier();
	if (lane < u.cells.x) {
		accumulate(lane, u.cells.x, u.cells.y);
	}
	synchronise();
	barrier();
	watch_wide_windows(lane);
	synchronise();
	barrier();
	for (int i = lane; i < count; i += GROUP_SIZE) {
		watch_tile(i);
	}
	synchronise();
	barrier();
	for (int i = lane; i < count; i += GROUP_SIZE) {
		float hold = 0.0;
		if (holding != 0u) {
			hold = strongest_hold(place_of(i, u.cells.x));
		}
		cells[i].hold = hold;
	}
}
