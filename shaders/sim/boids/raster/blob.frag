// Adds a smooth ellipse to ink's sums.

in vec2 place;
in vec2 sum;
layout(location = 0) out vec2 added;

void main() {
	added = sum * square(max(1.0 - dot(place, place), 0.0));
}
