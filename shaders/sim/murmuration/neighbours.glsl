// Searches the grid, and sums what a bird sees of the others: of the nearest few or, with ZONES, of
// all within three bands of distance.
#include "sim/murmuration/neighbour_sums.glsl"
#include "sim/murmuration/search.glsl"

layout(std430, binding = 2) restrict readonly buffer Flights { uvec4 flights[]; };

#ifdef ZONES

Neighbours find_neighbours(vec3 position, vec3 velocity) {
	Neighbours found = Neighbours(ivec4(0), ivec4(0), ivec3(0), 0u, 0.0, 0u);
	vec3 forward = unit(velocity);
	float radius = cell_size(1u);
	ivec3 home = ivec3(floor(position * (1.0 / radius)));
	for (int row = 0; row < 9; row++) {
		uint cell = table_index(home + ivec3(-1, row % 3 - 1, row / 3 - 1));
		for (uint left = 3u; left > 0u;) {
			uvec2 slots = walk_row(cell, left);
			found.looked_at += slots.y - slots.x;
			for (uint slot = slots.x; slot < slots.y; slot++) {
				vec3 offset = uintBitsToFloat(positions[slot].xyz) - position;
				float squared = dot(offset, offset);
				if (squared < square(radius) && in_view(offset, squared, forward)) {
					bool near = squared < square(radius * p.separation_zone);
					bool far = !near && squared >= square(radius * p.alignment_zone);
					add_neighbour(found, unpack_flight(flights[slot]), offset, velocity,
						radius * p.separation_zone, bvec3(near, !near && !far, far));
				}
			}
		}
	}
	// Each bird that a thinned grid shows stands for several.
	found.pressure = ivec3(vec3(found.pressure) / max(thinning_share(), 1.0 / AVOID_WEIGHT_MAX));
	return found;
}

#else

Neighbours find_neighbours(vec3 position, vec3 velocity) {
	uint keys[NEAREST_BIRDS + 1];
	uint looked_at = find_nearest(position, unit(velocity), keys);
	Neighbours found = Neighbours(ivec4(0), ivec4(0), ivec3(0), 0u, 0.0, looked_at);
	ivec3 home = ivec3(floor(position * (1.0 / cell_size(1u))));
	for (int i = 0; i < NEAREST_BIRDS; i++) {
		if (is_neighbour(keys[i], keys[NEAREST_BIRDS])) {
			uint slot = key_slot(keys[i], home);
			vec3 offset = uintBitsToFloat(positions[slot].xyz) - position;
			add_neighbour(
				found, unpack_flight(flights[slot]), offset, velocity, nearest_room(), bvec3(true));
		}
	}
	if (keys[NEAREST_BIRDS - 1] >= KEY_NONE) {
		found.reach = float(SEARCH_CELLS) * cell_size(1u);
	}
	return found;
}

#endif
