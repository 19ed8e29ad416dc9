// The picture as a grid of regions, each watched for a reversing pattern by pattern.comp.

// One measure of one region.
struct Region {
	// The ages of its last reversals.
	uvec3 ages;
	// Positive while it strobes: the seconds left. It then runs on down to -SECOND.
	float strobing;
	// Seconds for which it must be held whatever is drawn.
	float barred;
	// The square of how far showing this frame would move its pattern.
	float movement;
	// Seconds for which it counts as lately held.
	float held;
	// Whether its last reversal was one too many, and whether its next could be.
	bool excessive, full;
};

layout(std430, binding = 3) coherent buffer Regions { Region regions[]; };
