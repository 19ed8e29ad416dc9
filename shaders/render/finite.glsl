// Whether no component is NaN or infinite. It tests the bits, because a compiler may take isnan to
// be always false.
bool finite(vec4 v) {
	const uvec4 EXPONENT = uvec4(0x7f800000u);
	return all(notEqual(floatBitsToUint(v) & EXPONENT, EXPONENT));
}
