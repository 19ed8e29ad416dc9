// For passes run by compute_pixels. Pixels can lie past the edge, so each pass checks its own.
layout(local_size_x = 16, local_size_y = 16) in;

ivec2 pixel_index() {
	return ivec2(gl_GlobalInvocationID.xy);
}

bool outside(ivec2 pixel, ivec2 size) {
	return pixel.x >= size.x || pixel.y >= size.y;
}
