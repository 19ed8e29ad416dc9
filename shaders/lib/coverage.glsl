// Antialiases a band. Returns the share that it covers of a pixel `offset` pixels from its middle.
// This is also right for bands thinner than a pixel, which therefore neither shimmer nor thicken.
float band_coverage(float offset, float half_width) {
	return max(min(offset + 0.5, half_width) - max(offset - 0.5, -half_width), 0.0);
}
