// Writes a stroke's ink, which blending adds to the detail. The ink falls in a straight line from
// the stroke's middle to each side, which antialiases it.

// `w` is the ink in the middle. dot(xy, pixel) + z is how much less a pixel gets, with a sign.
flat in vec4 line;
layout(location = 0) out vec4 detail;

void main() {
	detail = vec4(line.w - abs(dot(line.xy, gl_FragCoord.xy) + line.z));
}
