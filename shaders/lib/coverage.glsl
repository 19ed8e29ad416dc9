// The share of a pixel, `offset` pixels from the middle of a band, that the band covers.
// It stays right for bands thinner than a pixel, which therefore neither shimmer nor thicken.
float band_coverage(float offset, float half_width) {
	return max(min(offset + 0.5, half_width) - max(offset - 0.5, -half_width), 0.0);
}
