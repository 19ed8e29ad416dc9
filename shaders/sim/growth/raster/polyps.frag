// Blends a polyp over the detail, as a disc that is lit from the upper left.

flat in vec3 disc;
flat in vec3 look;
layout(location = 0) out vec4 detail;

const vec2 TO_LIGHT = vec2(-0.75, -0.65);

void main() {
	vec2 from = gl_FragCoord.xy - disc.xy;
	float opacity = look.z * clamp(disc.z - length(from), 0.0, 1.0);
	detail = vec4((look.x + look.y * dot(from, TO_LIGHT)) * opacity, 0, 0, opacity);
}
