// Turns the birds and the falcons into vertex input. Reads them and the camera and, with LISTS, the
// birds' surroundings. Writes a cloud of dots for each far bird, and the limbs of each near one, in
// the order of their ids. If there are trails, it also adds the birds to the accumulation buffer.
#define HALF_SIZE
#define NO_GRID
#include "lib/items.glsl"
#include "lib/raster.glsl"
#include "sim/murmuration/accumulation.glsl"
#include "sim/murmuration/sighting.glsl"
#include "sim/murmuration/silhouette.glsl"
#include "sim/murmuration/trail_shares.glsl"
#ifdef LISTS
#include "sim/murmuration/surroundings.glsl"
#endif

// These two mirror struct cloud and struct limb in src/sim/murmuration/types.h.
struct CloudInput {
	uint centre;
	uint first_axis;
	uint second_axis;
	uint width_level;
};

struct LimbInput {
	uint middle;
	uint widths;
	uint end_length;
	uint axis;
	uint level;
};

layout(std430, binding = 4) restrict writeonly buffer Clouds { CloudInput clouds[]; };
// The falcons come first here, so that any number of birds can be drawn with them.
layout(std430, binding = 5) restrict writeonly buffer Limbs { LimbInput limbs[]; };

// How many dots each bird is drawn as at full effort, and how many in this frame.
layout(location = 0) uniform vec2 dots;
// How far birds may be drawn as silhouettes, 0..1, and how many of them, by id.
layout(location = 1) uniform float silhouette_share;
layout(location = 2) uniform uint silhouettes;
// How many birds to read. It is fewer than all only if they are in the order of their ids.
layout(location = 3) uniform uint birds;
// The factor on the wingspan of the flock's birds.
layout(location = 4) uniform float enlargement;
// Whether this frame adds to the trails.
layout(location = 5) uniform bool updates_trails;

// The farthest place that pack_place gives.
const uint OUT_OF_VIEW = 0x7fff7fffu;
const uint FALCON_SLOTS = uint(FALCONS_MAX + SHOCKWAVES_MAX);
// Between these wingspans, in pixels, dots give way to silhouettes.
const vec2 SILHOUETTE_SPAN = vec2(3.5, 6.0);
// A dot's radius is this times the root of its area. Its least is in pixels, and its greatest in
// px.
const float DOT_RADIUS = 1.25;
const vec2 DOT_RADII = vec2(1.45, 1.7);
// A cloud's radius, as a share of the distance to the bird's farthest neighbour, and the most that
// this distance counts for, in spacings.
const float CLOUD_RADIUS = 0.62;
const float REACH_MAX = 4.5;
// The slowest cloud makes this many turns in STEP_CYCLE.
const float CLOUD_TURNS = 12.0;
const uint GOLDEN_FRACTION = 0x9e3779b9u;
// At the edge of a sheet, a cloud is flattened by this share, and moved inward by this many radii.
const float EDGE_FLATTENING = 0.6;
const float EDGE_SHIFT = 0.5;
// Dots are stronger than it takes to be opaque, so only this share of that goes into their trails.
const float FOLLOWER_TRAIL_SHARE = 0.35;
// A limb whose level is this is opaque even where it covers little of a pixel.
const float LIMB_LEVEL_MAX = 4.0;
// When only some of the silhouettes are drawn, this share of those is fading out.
const float FADING_SHARE = 0.25;

uint pack_place(vec2 pixel) {
	return packSnorm2x16(detail_position(pixel).xy / SPRITE_RANGE);
}

// The mean bearing of a bird's neighbours, and the distance to the farthest.
vec4 neighbourhood(uint id) {
#ifdef LISTS
	return surroundings_of(id);
#else
	return vec4(0, 0, 0, 1.6 * p.spacing * u.spacing_scale);
#endif
}

// Each cloud turns slowly, either way, so that no pattern of dots lasts. The numbers of turns are
// whole, so that nothing jumps when the step number wraps.
vec2 cloud_turn(uint id) {
	float turns = (CLOUD_TURNS + float(id >> 2 & 15u)) * ((id & 1u) == 0u ? 1.0 : -1.0);
	float time = (float(u.step) + canvas.blend) / float(STEP_CYCLE);
	return direction(TAU * fract(fraction(id * GOLDEN_FRACTION) + turns * time));
}

// The dots fill the gaps between a bird and its neighbours. Where those are all to one side, the
// cloud lies flat along the flock's edge, so that the edge stays sharp.
void write_cloud(uint id, Sighting seen, View view, float area, float level) {
	vec4 around = neighbourhood(id);
	float metre = seen.span / p.wingspan;
	float reach = min(around.w, REACH_MAX * p.spacing * u.spacing_scale);
	float radius = CLOUD_RADIUS * reach * metre * min(dots.x - 1.0, 1.0);
	vec2 inward = vec2(dot(around.xyz, view.axes[0]), -dot(around.xyz, view.axes[1]));
	inward /= max(length(around.xyz), EDGE_BEARING_HIGH);
	vec2 at = seen.at + EDGE_SHIFT * radius * inward;
	vec2 first = cloud_turn(id);
	// Half of the clouds are mirror images.
	vec2 second = vec2(-first.y, first.x) * ((id & 2u) == 0u ? 1.0 : -1.0);
	vec2 to_clip = radius * canvas.detail_to_clip;
	first = (first - EDGE_FLATTENING * dot(first, inward) * inward) * to_clip;
	second = (second - EDGE_FLATTENING * dot(second, inward) * inward) * to_clip;

	float px = min(canvas.detail_size.x, canvas.detail_size.y) / SHORT_SIDE;
	float dot_radius = max(min(DOT_RADIUS * sqrt(area), DOT_RADII.y * px), DOT_RADII.x);
	// The area under a dot of height 1 is a third of its disc's.
	float peak = level * area * dots.x / (dots.y * TAU / 6.0 * square(dot_radius));
	clouds[id] = CloudInput(pack_place(at), packHalf2x16(first), packHalf2x16(second),
		packHalf2x16(vec2(2.0 * dot_radius, min(peak, 1.0))));
}

// A bird with followers leaves its trail at a new place in their cloud in each step, so that the
// trail is as wide as theirs would be.
void add_to_trails(uint id, Sighting seen, float area) {
	float followed = min(dots.x - 1.0, 1.0);
	vec2 aside = followed * p.spacing * seen.span / p.wingspan *
		direction(TAU * fraction((id + u.step) * GOLDEN_FRACTION));
	vec2 shrink = vec2(accumulation_size()) / canvas.detail_size;
	area *= mix(1.0, FOLLOWER_TRAIL_SHARE * dots.x, followed) * shrink.x * shrink.y;
	draw_dot((seen.at + aside) * shrink, area * seen.strength);
}

void write_limb(uint index, Limb limb, float level) {
	limbs[index] = LimbInput(pack_place(limb.middle), packHalf2x16(limb.widths.xy),
		packHalf2x16(vec2(limb.widths.z, 0.5 * limb.span)), packHalf2x16(limb.axis),
		packHalf2x16(vec2(min(level, LIMB_LEVEL_MAX), 0.0)));
}

// A Raspberry Pi's compiler would not unroll a loop, and so would not fold each limb's constants.
void write_limbs(uint first, Bird bird, Sighting seen, View view, float level) {
	Pose pose = pose_of(bird.wing_phase, bird.effort);
	mat3x2 frame = silhouette_frame(seen, view);
	write_limb(first + 0u, silhouette_limb(0, pose, seen.at, frame, seen.span), level);
	write_limb(first + 1u, silhouette_limb(1, pose, seen.at, frame, seen.span), level);
	write_limb(first + 2u, silhouette_limb(2, pose, seen.at, frame, seen.span), level);
	write_limb(first + 3u, silhouette_limb(3, pose, seen.at, frame, seen.span), level);
	write_limb(first + 4u, silhouette_limb(4, pose, seen.at, frame, seen.span), level);
	write_limb(first + 5u, silhouette_limb(5, pose, seen.at, frame, seen.span), level);
}

float silhouette_opacity(uint id) {
	float left = float(silhouettes) - float(id);
	float fading = min(FADING_SHARE * float(silhouettes), float(u.agents - silhouettes));
	return clamp(left / max(fading, 1.0), 0.0, 1.0);
}

void main() {
	uint item = item_index();
	if (item >= FALCON_SLOTS + birds) {
		return;
	}
	bool in_flock = item >= FALCON_SLOTS;
	uint index = in_flock ? item - FALCON_SLOTS : u.agents + item;
	uint slot = in_flock ? FALCON_SLOTS + agents[2u * index + 1u].w : item;
	Bird bird;
	Sighting seen;
	View view = view_at(canvas.blend);
	// A cloud reaches this many wingspans from its bird.
	float margin = 1.0 + min(dots.x - 1.0, 1.0) * REACH_MAX * p.spacing / p.wingspan;
	float near = 0.0;
	float far = 0.0;
	bool exists = bird_at(index, bird);
	bird.span *= in_flock ? enlargement : 1.0;
	bool visible = exists && sight(bird, view, canvas.detail_size, margin, seen);
	// A Mali-G57 has no register to spare for the id until here. A falcon's id is 0.
	uint id = max(slot, FALCON_SLOTS) - FALCON_SLOTS;
	if (visible) {
		float level = OPACITY / EXPOSED_MAX * exposure_gain() * seen.strength;
		// The dots are the birds of a flock that has as many, seen from further away.
		float area = shown_area(bird, seen) * square(seen.span) * pow(dots.x, -2.0 / 3.0);
		if (p.trails > 0.0) {
			if (updates_trails) {
				add_to_trails(id, seen, area);
			}
			level *= with_trail(1.0, 0.0);
		}
		near = silhouette_share * smoothstep(SILHOUETTE_SPAN.x, SILHOUETTE_SPAN.y, seen.span);
		float opacity = silhouette_share == 1.0 ? silhouette_opacity(id) : 1.0;
		far = in_flock ? (1.0 - near) * opacity : 0.0;
		near = in_flock ? near * silhouette_opacity(id) : 1.0;
		if (far > 0.0) {
			write_cloud(id, seen, view, area, level * far);
		}
		if (near > 0.0) {
			write_limbs(slot * uint(LIMBS), bird, seen, view, level * near);
		}
	}
	if (far == 0.0 && in_flock) {
		clouds[id] = CloudInput(OUT_OF_VIEW, 0u, 0u, packHalf2x16(vec2(1, 0)));
	}
	if (near == 0.0 && slot < FALCON_SLOTS + silhouettes) {
		for (int i = 0; i < LIMBS; i++) {
			limbs[slot * uint(LIMBS) + uint(i)].middle = OUT_OF_VIEW;
		}
	}
}
