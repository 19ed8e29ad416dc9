// Decides which cells of this frame to hold. It follows windows from a tile's size to the whole
// wall's; windows of each size overlap by two thirds. Runs as one group, because each barrier
// between passes would flush a Raspberry Pi's GPU.
// Reads each cell's light and each region's verdict; writes the windows, the state and the hold.
#include "lib/items.glsl"
#include "render/limiter/regions.glsl"
#include "render/limiter/state.glsl"
#include "render/limiter/sums.glsl"
#include "render/limiter/windows.glsl"

layout(std430, binding = 2) coherent buffer Decision { State state; };
// For the CPU: a copy of state.since_held.
layout(std430, binding = 5) writeonly buffer Report { float report; };
// How much of each cell comes from the history.
layout(rgba16f, binding = 0) writeonly uniform image2D hold;

const float LONG_AGO = 1000.0;
// Sums are kept in integers, with this for 1.
const float ONE = 131072.0;

// The flags of all wide windows together, and of all windows and regions together.
shared uint wide_flags, all_flags;
// The cells that the barred and strobing wide windows cover.
shared int wide_left, wide_top, wide_right, wide_bottom;
// Over the strobing tiles: how many, how far their light would fall, and the squares of the falls.
shared int tile_count, net_fall, fall_squares;
// Over the strobing regions: how many, and the squares of their movements.
shared int region_count, movement_squares;

void synchronise() {
	memoryBarrierBuffer();
	memoryBarrierShared();
}

void clear_totals() {
	wide_flags = all_flags = 0u;
	wide_left = u.cells.x;
	wide_top = u.cells.y;
	wide_right = wide_bottom = 0;
	tile_count = net_fall = fall_squares = region_count = movement_squares = 0;
}

// Tiles that each change slowly can, by taking turns, make a wider area flash.
void watch_wide_windows(int lane) {
	int first = u.cells.x * u.cells.y;
	for (int level = 1; TILE << (level - 1) < max(u.cells.x, u.cells.y); level++) {
		int side = TILE << level;
		ivec2 count = ((max(u.cells - side, 0) + (1 << level) - 1) >> level) + 1;
		for (int i = lane; i < count.x * count.y; i += GROUP_SIZE) {
			uint box = pack_box(fit_square(place_of(i, count.x) << level, side));
			uint flags = watch_window(first + i, box) & ~(BUSY | SWINGING);
			if (flags != 0u) {
				atomicOr(wide_flags, flags);
			}
			if ((flags & (BARRED | STROBING_ANY)) != 0u) {
				ivec4 sides = unpack_box(box);
				atomicMin(wide_left, sides.x);
				atomicMin(wide_top, sides.y);
				atomicMax(wide_right, sides.z);
				atomicMax(wide_bottom, sides.w);
			}
		}
		first += count.x * count.y;
	}
}

uint watch_region(int index, bool add_up) {
	uint flags = 0u;
	for (int i = MEASURES * index; i < MEASURES * (index + 1); i++) {
		Region region = regions[i];
		flags |= (region.barred > 0.0 ? BARRED : 0u) | (region.strobing > 0.0 ? STROBING : 0u) |
			(region.full ? FULL : 0u);
		if (add_up && region.strobing > 0.0) {
			atomicAdd(region_count, 1);
			atomicAdd(movement_squares, int(ONE * region.movement));
		}
	}
	return flags;
}

// A steady tile takes no part in a wide window's flashing, so it is left alone.
uint watch_tile(int index) {
	ivec2 cell = place_of(index, u.cells.x);
	uint box = pack_box(fit_square(cell - TILE / 2, TILE));
	uint flags = watch_window(index, box);
	if ((flags & SWINGING) != 0u && all(greaterThanEqual(cell, ivec2(wide_left, wide_top))) &&
		all(lessThan(cell, ivec2(wide_right, wide_bottom)))) {
		flags |= wide_flags;
	}
	for (int measure = 0; measure < u.measures; measure++) {
		if ((flags & STROBING << measure) != 0u) {
			float fall = read_light(mean_light(unpack_box(box), true), measure).value -
				read_light(mean_light(unpack_box(box), false), measure).value;
			atomicAdd(tile_count, 1);
			atomicAdd(net_fall, int(ONE * fall));
			atomicAdd(fall_squares, int(ONE * square(max(fall, 0.0))));
		}
	}
	cells[index].flags = flags;
	return flags;
}

// How much credit it takes to show this frame in the strobing parts.
float cost_of_frame() {
	float tiles = ONE * float(max(tile_count, 1));
	float movement = float(movement_squares) / (ONE * float(max(region_count, 1)));
	return max(sqrt(max(float(fall_squares) / tiles, movement)),
		NET_FALL_WEIGHT * float(net_fall) / tiles);
}

// A strobe is shown only in frames that are like the last one shown, or brighter. So the picture
// is always a whole frame as it was drawn, and its light can fall only slowly.
void decide() {
	// The state is all zeros before the first frame.
	State next = state;
	next.since_held = u.first != 0 ? LONG_AGO : next.since_held;
	uint flags = all_flags | wide_flags;
	bool strobing = (flags & STROBING_ANY) != 0u;
	float credit = next.credit + (CREDIT_RATE + CREDIT_GROWTH * next.credit) * u.elapsed;
	float cost = cost_of_frame();
	bool held = next.recording != 0 && ((flags & BARRED) != 0u || (strobing && cost > credit));
	next.credit =
		!strobing ? 0.0 : held ? min(credit, 1.0) : clamp(credit - cost, 0.0, CREDIT_KEPT);
	next.holding = int(held);
	next.recording = int((flags & (BARRED | STROBING_ANY | FULL)) != 0u);
	next.since_held = held ? 0.0 : min(next.since_held + u.elapsed, LONG_AGO);
	// The history can change its size only when all of it is written.
	if (!held) {
		next.size = u.record_size;
		next.scale = vec2(u.record_size) / vec2(u.history_size);
		next.last = (vec2(u.record_size) - 0.5) / vec2(u.history_size);
	}
	state = next;
	report = next.since_held;
}

// While anything flashes far too fast, every busy tile is held too: it most likely flashes in step.
bool is_held(ivec2 cell) {
	uint flags = cells[cell_index(cell)].flags;
	bool spread = ((all_flags | wide_flags) & (TOO_FAST | STROBING_ANY)) != 0u;
	return (flags & (BARRED | STROBING_ANY | (spread ? BUSY : 0u))) != 0u;
}

void mark_region(int index) {
	ivec2 cell = place_of(index, u.cells.x);
	ivec2 region = ivec2((vec2(cell) + 0.5) * vec2(u.regions) / vec2(u.cells));
	cells[index].flags |= watch_region(region.y * u.regions.x + region.x, false);
}

float hold_along_row(ivec2 cell) {
	float most = 0.0;
	for (int x = -HOLD_MARGIN - 1; x <= HOLD_MARGIN + 1; x++) {
		most = max(most, is_held(cell + ivec2(x, 0)) ? abs(x) > HOLD_MARGIN ? 0.5 : 1.0 : 0.0);
	}
	return most;
}

float hold_along_column(ivec2 cell) {
	float most = 0.0;
	for (int y = -HOLD_MARGIN - 1; y <= HOLD_MARGIN + 1; y++) {
		float weight = abs(y) > HOLD_MARGIN ? 0.5 : 1.0;
		most = max(most, weight * cells[cell_index(cell + ivec2(0, y))].row_hold);
	}
	return most;
}

// Works out what the last pass will show of a cell.
void finish_cell(int index, bool holding) {
	ivec2 cell = place_of(index, u.cells.x);
	float share = holding ? hold_along_column(cell) : 0.0;
	uvec2 light = cells[index].light;
	uvec2 recorded = share > 0.0 ? cells[index].recorded : light;
	cells[index].recorded = recorded;
	cells[index].shown = mix(unpack_light(light), unpack_light(recorded), share);
	imageStore(hold, cell, vec4(share));
}

void main() {
	int lane = int(gl_LocalInvocationIndex);
	int count = u.cells.x * u.cells.y;
	if (lane == 0) {
		clear_totals();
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
	uint flags = 0u;
	for (int i = lane; i < count; i += GROUP_SIZE) {
		flags |= watch_tile(i);
	}
	for (int i = lane; i < u.regions.x * u.regions.y; i += GROUP_SIZE) {
		flags |= watch_region(i, true);
	}
	atomicOr(all_flags, flags);
	synchronise();
	barrier();
	if (lane == 0) {
		decide();
	}
	synchronise();
	barrier();
	bool holding = state.holding != 0;
	for (int i = lane; holding && i < count; i += GROUP_SIZE) {
		mark_region(i);
	}
	synchronise();
	barrier();
	for (int i = lane; holding && i < count; i += GROUP_SIZE) {
		cells[i].row_hold = hold_along_row(place_of(i, u.cells.x));
	}
	synchronise();
	barrier();
	for (int i = lane; i < count; i += GROUP_SIZE) {
		finish_cell(i, holding);
	}
}
