// How a pixel's trail is weighed against the birds that cover it in this frame.

// The weights of the two with long trails.
const vec2 TRAIL_SHARES = vec2(2.0, 0.3);

float with_trail(float cover, float trail) {
	return mix(cover, dot(TRAIL_SHARES, vec2(trail, cover)), p.trails / (p.trails + 0.15));
}
