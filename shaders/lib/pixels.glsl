// The group size and the pixel of a pass that compute_pixels runs. A pixel can lie past the edge of
// the picture, so each pass must check its own.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

ivec2 pixel_index() {
	return ivec2(gl_GlobalInvocationID.xy);
}

bool outside(ivec2 pixel, ivec2 size) {
	return pixel.x >= size.x || pixel.y >= size.y;
}
