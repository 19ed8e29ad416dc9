// How much of a tone the fibres draw on the raster path. Fibres are the recent paths of the agents.
// They add this part on average, and so bring in what is finer than a cell. The canvas has the rest.
#include "lib/canvas.glsl"

// The fibres' share of a faint tone where agents are few and where they are many, and the density
// that lies halfway.
layout(location = 0) uniform vec3 fibre_shares;

// The share falls as the tone nears 1, so that no fibre passes the end of the palette.
float fibre_part(float density) {
	float t = tone(density * exposure_gain());
	float share = mix(fibre_shares.y, fibre_shares.x, fibre_shares.z / (fibre_shares.z + density));
	return share * t * (1.0 - t * t);
}
