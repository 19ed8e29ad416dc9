// Blends a tip's light over the detail, along the tone curve, so that lights which overlap never
// clip. The falloff is that of tip_light.glsl.

flat in vec3 disc;
flat in vec2 shade;
layout(location = 0) out vec4 detail;

void main() {
	vec2 from = gl_FragCoord.xy - disc.xy;
	float odds = shade.y * pow(max(1.0 - dot(from, from) * disc.z, 1e-6), 4.0 * p.contrast);
	float opacity = odds / (1.0 + odds);
	detail = vec4(shade.x * opacity, 0, 0, opacity);
}
