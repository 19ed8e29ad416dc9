// Each bird's surroundings, by its id: the mean bearing of its neighbours, and the distance to the
// farthest, as 16-bit floats. They are smoothed over time, and shape the cloud of its followers.

layout(std430, binding = 7) restrict buffer Surroundings { uvec2 surroundings[]; };

vec4 surroundings_of(uint id) {
	return vec4(unpackHalf2x16(surroundings[id].x), unpackHalf2x16(surroundings[id].y));
}
