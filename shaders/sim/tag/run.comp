// Reads the taggers and the shortlists. Each runner reports itself to the taggers near it, claims
// a catch by the nearest if that is in range, flees it, and marks its new cell.
// Traffic: Districts, 0.02 lines each.
#include "lib/shocks.glsl"
#include "lib/vortex.glsl"
#include "sim/tag/sighting.glsl"
#include "sim/tag/tag.glsl"

const float POINTER = 2.0;
// In px a second, so that the pointer moves slow runners too.
const float POINTER_PUSH = 400.0;
// In runners' speeds, so that they are as soon back at any speed.
const float SHOCK_PUSH = 12.0;

// Claims only ever fall, so a stale read costs an atomic and never loses one.
void claim(uint index, uint value) {
	if (value < claims[index]) {
		atomicMin(claims[index], value);
	}
}

// The index of the nearest tagger other than `sparing`, or -1; and the way from it to here.
int look_around(uvec2 place, int sparing, out vec2 away) {
	// A shortlist may leave out the second nearest, which a runner that ignores one can need.
	uvec4 walk = sparing < 0 ? shortlists[cell_of(place)] : whole_district(cell_at(place));
	int nearest = -1;
	float least = 1e30;
	away = vec2(0);
	for (int i = next_candidate(walk); i >= 0; i = next_candidate(walk)) {
		vec2 from = offset(taggers[i].place, place);
		float squared = dot(from, from);
		if (i == sparing) {
			continue;
		}
		if (squared <= square(taggers[i].sight) && sighting_distance(squared) <= claims[2 * i]) {
			claim(uint(2 * i), sighting_distance(squared) | sighting_bearing(from));
		}
		if (squared < least) {
			least = squared;
			nearest = i;
			away = from;
		}
	}
	return nearest;
}

void main() {
	uint index = item_index();
	if (index >= u.agents) {
		return;
	}
	uvec4 runner = runners[index];
	int sparing = int(runner.z >> 22) - 1;
	if (sparing >= 0 && taggers[sparing].spared != runner.w) {
		sparing = -1;
	}
	vec2 away;
	int nearest = look_around(runner.xy, sparing, away);

	// A runner claims one tagger, and a tagger grants one claim, so roles swap in pairs.
	bool in_range = nearest >= 0 && dot(away, away) <= square(p.range) &&
		taggers[max(nearest, 0)].since_catch >= p.rest;
	if (in_range) {
		uint ticket = index + ticket_shift();
		claim(uint(2 * nearest + 1), ticket - (ticket >= u.agents ? u.agents : 0u));
	}

	vec2 luck = unpackSnorm2x16(hash(runner.w, u.key));
	// Exactly on top of a tagger, any way out will do.
	vec2 wish = rotate(unit(away + 1e-6 * luck), direction(radians(p.swirl)));
	wish = nearest < 0 ? vec2(0) : wish;
	if (p.jitter > 0.0) {
		wish += p.jitter * direction(TAU * luck.x) * abs(luck.y) * inversesqrt(u.agility);
	}
	vec2 motion = vec2(0);
	if (p.pointer_force != 0.0) {
		uvec2 pointer = uvec2(vec2(p.pointer_x, p.pointer_y) * 0.99999 * PLACE_RANGE);
		vec2 to = offset(runner.xy, pointer) / p.pointer_radius;
		wish += POINTER * p.pointer_force * unit(to) * exp(-dot(to, to));
		motion = POINTER_PUSH * p.pointer_force * to * exp(-dot(to, to));
	}
	vec2 velocity = mix(velocity_of(runner), wish, u.agility);
	velocity /= max(1.0, length(velocity));
	motion += velocity * p.speed;
	if (p.vortex != 0.0) {
		motion += p.vortex * vortex_at((vec2(runner.xy) / PLACE_RANGE - 0.5) * u.world, u.world);
	}
	if (shocks.any) {
		motion += SHOCK_PUSH * p.speed * swell_at(vec2(runner.xy) / PLACE_RANGE, u.world, 1.0).push;
	}
	runner.xy = moved(runner.xy, motion * DT);
	if (life_of(runner.w) < u.life_step && !in_range) {
		runner.xy = uvec2(hash(runner.w, ~u.key), hash(~runner.w, ~u.key));
		velocity = vec2(0);
	}
	runner.z = pack_motion(velocity, uint(sparing + 1));
	runners[index] = runner;

	int cell = cell_of(runner.xy);
	if (!in_range && sparing < 0 && occupied[cell] == 0u) {
		occupied[cell] = 1u;
	}
}
