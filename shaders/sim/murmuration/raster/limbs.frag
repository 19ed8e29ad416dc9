// Adds the share of a pixel that a limb covers to the detail.
in vec2 offset;
in vec2 width_terms;
flat in vec2 length_level;
layout(location = 0) out vec4 level;

void main() {
	float width = width_terms.x - square(width_terms.y);
	float across = clamp(min(width + 0.6 - abs(offset.y), 2.0 * width), 0.0, 1.0);
	float cover = across * clamp(length_level.x + 0.6 - abs(offset.x), 0.0, 1.0);
	// Light falls off exponentially with the level, so a curve gives a more even edge than a line.
	level = vec4(length_level.y * cover * (0.3 + 0.7 * cover));
}
