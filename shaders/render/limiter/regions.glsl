// The wall as a grid of regions, each watched for a reversing pattern by pattern.comp.

// One measure of one region.
struct Region {
	// The ages of its last reversals.
	uvec3 ages;
	// The seconds for which the region is still taken to strobe. It then runs on down to -SECOND.
	float strobing;
	// Seconds for which the region must be held whatever is drawn.
	float barred;
	// The square of how far showing this frame would move its pattern.
	float movement;
	// Seconds for which the region counts as lately held.
	float held;
	// Whether its last reversal was one too many, and whether its next could be.
	bool excessive, full;
};

layout(std430, binding = 3) coherent buffer Regions { Region regions[]; };
