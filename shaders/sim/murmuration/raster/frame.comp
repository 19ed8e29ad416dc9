// Prepares a frame of the raster path, in one work group. Reads the camera and the palette. Writes
// the ramp, and the frame for the drawn passes.
#include "lib/items.glsl"
#include "lib/raster.glsl"
#include "sim/murmuration/land.glsl"
#include "sim/murmuration/raster/frame.glsl"
#include "sim/murmuration/view.glsl"

layout(std430, binding = 4) writeonly buffer FrameOut { Frame frame; };

// Haze is thicker at the foot of the trees. This is its mean factor over their height.
const float TREE_HAZE_MEAN = 1.45;
// The land's edge in the canvas is covered for this many of its rows below the horizon.
const float LAND_EDGE_ROWS = 2.5;
// The meter reads the level within the dots. Where they are few, they must be stronger than that to
// give a flock the same weight, so the meter is shown only this share of their level.
const float SPARSE_METER_SHARE = 0.65;
// The ramp is exact for a sky whose colour is at this place in the palette.
const float TYPICAL_SKY = 0.4;
// The sun's disc is drawn as a blur of this radius, or of this many pixels of the canvas if more.
const float SUN_RADIUS = 0.0065;
const float SUN_PIXELS = 2.4;
// Above an exposed level of 1, the contrast is at least this, so that the highest level is opaque.
const float DENSE_CONTRAST_MIN = 0.6;

// The share of the sky's light that passes a level.
float light_passing(float level) {
	float exposed = EXPOSED_MAX * level + 1e-9;
	return exp(-pow(exposed, exposed > 1.0 ? max(p.contrast, DENSE_CONTRAST_MIN) : p.contrast));
}

// The inverse of light_passing.
float level_passing(float share) {
	float depth = max(-log(max(share, 1e-9)), 1e-9);
	float contrast = depth > 1.0 ? max(p.contrast, DENSE_CONTRAST_MIN) : p.contrast;
	return pow(depth, 1.0 / contrast) * (1.0 / EXPOSED_MAX);
}

vec2 tree_levels() {
	vec2 light = min(p.haze * TREE_HAZE_MEAN * TREE_HAZES, 1.0);
	return min(vec2(level_passing(light.x), level_passing(light.y)), 1.0);
}

// The disc keeps its light as it is blurred. It fades as it sinks among the trees, because the
// canvas's glow would otherwise shine through them.
vec2 blurred_disc(float pixel, Sun sun) {
	float falloff = 1.0 / square(max(SUN_RADIUS, SUN_PIXELS * pixel));
	return vec2(falloff, square(SUN_RADIUS) * falloff * smoothstep(0.3, 1.0, sun.at.y / TREE_TOP));
}

// Each line of trees has one level all over. Those levels count as empty, so that the exposure
// meter reads only birds, of which it loses about one pixel in fifty.
bool is_tree_level(float level) {
	return any(lessThan(abs(tree_levels() - level), vec2(1.6 * ramp_level(1u))));
}

// The birds' colour is mixed with the sky's in linear light. In square roots that is a curve, and
// the entry is its tangent at a typical sky.
void paint_entry(uint entry) {
	float level = ramp_level(entry);
	float exposed = EXPOSED_MAX * level;
	float metered = exposed * mix(1.0, SPARSE_METER_SHARE, u.close_up);
	if (p.sky == SKY_PLAIN) {
		paint_ramp(entry, sqrt(palette(tone(exposed))), 0.0, metered);
		return;
	}
	float share = light_passing(level);
	vec3 sky = sqrt(palette(TYPICAL_SKY)) + 1e-3;
	vec3 root = sqrt(mix(palette(1.0), sky * sky, share));
	float weight = min(share * dot(sky, sky) / (dot(sky, root) + 1e-9), 1.0);
	paint_ramp(entry, root - weight * sky, weight, is_tree_level(level) ? 0.0 : metered);
}

// There is a margin for the lean of trees in a tilted picture.
ivec2 columns_in_view(View view) {
	vec3 forward = view.axes[2];
	float half_width = min(atan(1.04 * view.spread.x * length(forward.xz)) / TAU, 0.248);
	vec2 ends = atan(forward.x, -forward.z) / TAU + vec2(-half_width, half_width);
	return ivec2(floor(ends * float(SKYLINE_COLUMNS * SKYLINE_BANDS))) + ivec2(0, 1);
}

void main() {
	paint_entry(item_index());
	if (item_index() == 0u) {
		View view = view_at(canvas.blend);
		Sun sun = sun_now();
		vec2 soft_pixel = 2.0 * view.spread / vec2(canvas.size);
		frame = Frame(view.axes, view.eye / u.altitude, mist_risen(), palette(1.0),
			view.spread.y * canvas.detail_to_clip.y, view.spread, soft_pixel, u.cloud_drift,
			columns_in_view(view), tree_levels(), LAND_EDGE_ROWS * soft_pixel.y,
			blurred_disc(soft_pixel.x, sun), sun);
	}
}
