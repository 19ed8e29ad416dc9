// Reads the runners, taggers and shortlists, and adds the agents to the ink buffer. One thread
// draws each runner as a speck of dust, lit by its nearest tagger. Then a team draws each tagger.
#define NOISE_TEXTURE
#include "lib/noise.glsl"
#include "lib/shockwaves.glsl"
#include "sim/ink/ink.glsl"
#include "sim/tag/tag.glsl"

// A team has 2 to this power of threads.
layout(location = 0) uniform uint team_bits;

// The share of a life spent fading in, and fading out.
const vec2 LIFE_FADES = vec2(0.04, 0.3);
// A ripple's thickness in px, how far it shifts the dust, and the seconds that it takes to fade.
const float RIPPLE_WIDTH = 9.0;
const float RIPPLE_SHIFT = 4.0;
const float RIPPLE_TIME = 0.9;
// How far a shockwave shifts the dust as it passes, in px.
const float SHOCKWAVE_SHIFT = 30.0;
// With fewer runners than this to a tagger, a ray or a ripple would light only stray specks.
const float RUNNERS_TO_LIGHT = 1500.0;
// How many times brighter the crest of a ripple makes the dust.
const float RIPPLE_LIGHT = 10.0;
// Rays are the product of two noises round a tagger. These are their frequencies.
const vec2 RAY_FREQUENCIES = vec2(9, 23);
// The brightness that the strongest ray adds, and the brightness between rays.
const vec2 RAY_LIGHT = vec2(8, 0.1);
// Rays fade in as the second nearest tagger gets this many px farther than the nearest, so the
// walls between cells stay whole.
const vec2 RAY_WALL_GAP = vec2(2, 14);
// Each tagger's dust takes a hue from this part of the palette.
const vec2 HUES = vec2(0.4, 0.8);
// The coverage at the middle of a tagger, and how steeply it falls off.
const float TAGGER_LIGHT = 3.0;
const float TAGGER_FALLOFF = 2.5;

// Where an agent is in this frame, in canvas pixels. `shift` is in px.
vec2 canvas_place(uvec2 place, vec2 velocity, vec2 shift) {
	vec2 back = velocity * p.speed * DT * (1.0 - canvas.blend);
	return (vec2(place) / PLACE_RANGE + (shift - back) / u.world) * vec2(canvas.size);
}

void draw_runner(uvec4 runner) {
	uvec4 list = shortlists[cell_of(runner.xy)];
	int nearest = 0;
	vec2 away = u.world;
	float second = 1e30;
	for (int i = next_candidate(list); i >= 0; i = next_candidate(list)) {
		vec2 from = offset(taggers[i].place, runner.xy);
		second = min(second, max(dot(from, from), dot(away, away)));
		if (dot(from, from) < dot(away, away)) {
			nearest = i;
			away = from;
		}
	}
	float strength = 1.0;
	float lighting = sqrt(min(u.lighting_agents / (RUNNERS_TO_LIGHT * float(u.taggers)), 1.0));
	if (u.life_step != 0u) {
		float life = float(life_of(runner.w)) / PLACE_RANGE;
		strength = smoothstep(0.0, LIFE_FADES.x, life) * smoothstep(0.0, LIFE_FADES.y, 1.0 - life);
	}
	if (p.rays > 0.0) {
		// Rays follow the runners' paths, which spiral when they swirl.
		float twist = tan(radians(p.swirl)) * log(length(away) + 1.0);
		vec2 bearing = rotate(unit(away), direction(-twist));
		float ray = noise(RAY_FREQUENCIES.x * bearing + float(nearest)) *
			noise(RAY_FREQUENCIES.y * bearing);
		float off_wall = smoothstep(RAY_WALL_GAP.x, RAY_WALL_GAP.y, sqrt(second) - length(away));
		strength *= mix(1.0, RAY_LIGHT.x * ray * ray + RAY_LIGHT.y, p.rays * off_wall * lighting);
	}

	uvec2 caught = uvec2(taggers[nearest].caught_x, taggers[nearest].caught_y);
	vec2 from_catch = offset(caught, runner.xy);
	float since = taggers[nearest].since_catch + DT * canvas.blend;
	float across = (length(from_catch) - p.ripple_speed * since) / RIPPLE_WIDTH;
	float ring = p.ripple * exp(-across * across - since / RIPPLE_TIME);
	vec2 shift = -unit(from_catch) * across * min(ring, 2.0) * RIPPLE_SHIFT;
	if (shockwaves.any) {
		shift += SHOCKWAVE_SHIFT *
			shockwaves_at(vec2(runner.xy) / PLACE_RANGE, u.world, canvas.blend).lens;
	}

	float hue = mix(HUES.x, HUES.y, fraction(hash(uint(nearest) + 1u)));
	ink_speck(canvas_place(runner.xy, velocity_of(runner), shift),
		u.speck_area * strength * (1.0 + RIPPLE_LIGHT * lighting * ring),
		mix(hue, 1.0, min(ring, 1.0)));
}

void draw_tagger(Tagger tagger, uint lane) {
	vec2 centre = canvas_place(tagger.place, tagger.velocity * (1.0 + p.boost), vec2(0));
	float radius = 0.5 * p.tagger_size * float(canvas.size.x) / u.world.x;
	float soft = max(radius, 0.7);
	int side = 2 * int(2.0 * soft) + 3;
	for (int i = int(lane); i < side * side; i += 1 << team_bits) {
		ivec2 pixel = ivec2(floor(centre)) + ivec2(i % side, i / side) - side / 2;
		vec2 from = (vec2(pixel) + 0.5 - centre) / soft;
		float falloff = exp(-TAGGER_FALLOFF * dot(from, from));
		ink_add(pixel, TAGGER_LIGHT * square(radius / soft) * falloff, 1.0);
	}
}

void main() {
	uint after = item_index() - u.agents;
	if (item_index() < u.agents) {
		draw_runner(runners[item_index()]);
	} else if (after >> team_bits < uint(u.taggers)) {
		draw_tagger(taggers[after >> team_bits], after & ((1u << team_bits) - 1u));
	}
}
