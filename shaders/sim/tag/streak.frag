// Shades a pixel of a runner's streak, or of a tagger's if TAGGER is defined. Reads the shape from
// streak.vert, and writes the level that is added to the detail.
flat in vec2 middle;
flat in vec2 along;
flat in vec2 shape;
flat in float light;

layout(location = 0) out vec4 level;

void main() {
	vec2 from = gl_FragCoord.xy - middle;
	from = vec2(dot(from, along), cross2(from, along));
#ifdef TAGGER
	float coverage = exp(dot(from * from, shape));
#else
	vec2 inside = max(shape - abs(from), 0.0);
	float coverage = min(inside.x, 1.0) * inside.y;
#endif
	level = vec4(light * coverage, 0.0, 0.0, 0.0);
}
