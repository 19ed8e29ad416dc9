// Returns the velocity, at most 1, of one clockwise vortex that fills a box of `size` px. `at` is
// in px from the middle. The flow is zero at the edges, so it suits both walls and wrapping, and it
// has no divergence, so it neither gathers nor thins a crowd.
vec2 vortex_at(vec2 at, vec2 size) {
	vec2 angle = TAU * at / size;
	vec2 slope = sin(angle) * (0.5 + 0.5 * cos(angle.yx));
	return vec2(-slope.y, slope.x) * size / max(size.x, size.y);
}
