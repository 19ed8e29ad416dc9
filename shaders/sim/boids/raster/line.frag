// Adds a fine line to the detail. Its level falls evenly from its middle to each side.

in float across;
in float level;
layout(location = 0) out float added;

void main() {
	added = (1.0 - abs(across)) * level;
}
