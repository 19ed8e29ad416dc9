// Places one dot in the cloud of each far bird. Reads the clouds that project.comp wrote. Every
// cloud has the same pattern of dots, but turned and flattened in its own way, and each dot of the
// pattern is one draw.

// In clip space: the cloud's centre, and the two axes that span it.
layout(location = 0) in vec2 centre;
layout(location = 1) in vec4 axes;
// A dot's width in pixels, and its level at its middle.
layout(location = 2) in vec2 width_level;

// The dot's place in the pattern, within the unit disc, and its opacity.
layout(location = 0) uniform vec3 place_opacity;

flat out float peak;

void main() {
	// The factor spares dots.frag a multiplication.
	peak = 16.0 * place_opacity.z * width_level.y;
	gl_PointSize = width_level.x;
	gl_Position = vec4(centre + axes.xy * place_opacity.x + axes.zw * place_opacity.y, 0.0, 1.0);
}
