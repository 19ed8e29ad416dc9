// What the flash limiter decided for this frame. watch.comp writes it, and later passes read it.
struct State {
	// The part of the history texture that is in use: in texels, and as a share of the texture.
	ivec2 size;
	vec2 scale;
	// The centre of that part's last texel, as a texture coordinate.
	vec2 last;
	// Whether any of this frame is held, and whether it must be recorded because the next may be.
	int holding, recording;
	// How far the light may fall when a strobe's next frame is shown.
	float credit;
	// Seconds since any of the picture was held.
	float since_held;
};
