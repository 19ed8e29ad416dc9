// One clockwise eddy that fills a box of `size` px and is still at its edges, so it suits walls and
// wrapping alike. It neither gathers nor thins a crowd. `at` is in px from the middle. At most 1.
vec2 vortex_at(vec2 at, vec2 size) {
	vec2 angle = TAU * at / size;
	vec2 slope = sin(angle) * (0.5 + 0.5 * cos(angle.yx));
	return vec2(-slope.y, slope.x) * size / max(size.x, size.y);
}
