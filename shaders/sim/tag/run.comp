// Moves the runners. Reads the taggers and the shortlists; updates the runners, the claims and the
// occupied cells. Each runner reports its position to the taggers near it. If the nearest tagger is
// in range, the runner enters its rank in that tagger's claim, so that chase.comp can choose who is
// caught. It then flees that tagger, and marks its new cell as occupied.
#include "lib/shockwaves.glsl"
#include "lib/vortex.glsl"
#include "sim/tag/sighting.glsl"
#include "sim/tag/tag.glsl"

// Claims only ever fall, so a stale read can cause a needless atomic but never skips a needed one.
void claim(uint index, uint value) {
	if (value < claims[index]) {
		atomicMin(claims[index], value);
	}
}

// The nearest tagger so far: its index, or -1; the offset from it; and that offset's square.
struct Nearest {
	int index;
	vec2 away;
	float squared;
};

// Reports the runner to a tagger that has it in sight, and keeps the tagger if it is the nearest.
void visit(int index, uvec2 place, inout Nearest nearest) {
	vec2 from = offset(taggers[index].place, place);
	float sight = taggers[index].sight;
	float squared = dot(from, from);
	if (squared < nearest.squared) {
		nearest = Nearest(index, from, squared);
	}
	if (squared <= square(sight)) {
		if (sighting_distance(squared) <= claims[2 * index]) {
			claim(uint(2 * index), sighting_distance(squared) | sighting_bearing(from));
		}
	}
}

// Visits the taggers near a runner, other than `sparing`.
Nearest find_nearest_tagger(uvec2 place, int sparing) {
	Nearest nearest = Nearest(-1, vec2(0), 1e30);
	uvec4 list = shortlists[cell_of(place)];
	// A shortlist may leave out the second nearest tagger, which is needed if one is ignored.
	if (sparing >= 0 || list.x == WHOLE_REGION) {
		uvec2 range = region_range(cell_at(place));
		for (uint slot = range.x; slot < range.y; slot++) {
			if (region_tagger(slot) != sparing) {
				visit(region_tagger(slot), place, nearest);
			}
		}
	} else {
		// Every cell lists its nearest tagger at least.
		do {
			visit(take_listed(list), place, nearest);
		} while (list.x != 0u);
	}
	return nearest;
}

void main() {
	uint index = item_index();
	if (index >= u.agents) {
		return;
	}
	uvec4 runner = runners[index];
	int sparing = sparing_tagger(runner);
	if (sparing >= 0 && taggers[sparing].spared != runner.w) {
		sparing = -1;
	}
	Nearest found = find_nearest_tagger(runner.xy, sparing);
	int nearest = found.index;
	vec2 away = found.away;

	// A runner claims one tagger, and a tagger grants one claim, so roles swap in pairs.
	bool in_range = nearest >= 0 && dot(away, away) <= square(p.range) &&
		taggers[max(nearest, 0)].since_catch >= p.rest;
	if (in_range) {
		uint rank = index + rank_shift();
		claim(uint(2 * nearest + 1), rank - (rank >= u.agents ? u.agents : 0u));
	}

	vec2 chances = unpackSnorm2x16(hash(runner.w, u.key));
	// Exactly on top of a tagger, any way out will do.
	vec2 desired = rotate(unit(away + 1e-6 * chances), direction(radians(p.swirl)));
	desired = nearest < 0 ? vec2(0) : desired;
	if (p.jitter > 0.0) {
		desired += p.jitter * direction(TAU * chances.x) * abs(chances.y) * inversesqrt(u.agility);
	}
	vec2 motion = vec2(0);
	if (p.pointer_force != 0.0) {
		uvec2 pointer = uvec2(vec2(p.pointer_x, p.pointer_y) * 0.99999 * PLACE_RANGE);
		vec2 to = offset(runner.xy, pointer) / p.pointer_radius;
		desired += TAG_POINTER_STEERING * p.pointer_force * unit(to) * exp(-dot(to, to));
		motion = TAG_POINTER_PUSH * p.pointer_force * to * exp(-dot(to, to));
	}
	vec2 velocity = mix(velocity_of(runner), desired, u.agility);
	velocity /= max(1.0, length(velocity));
	motion += velocity * p.speed;
	if (p.vortex != 0.0) {
		motion += p.vortex * vortex_at((vec2(runner.xy) / PLACE_RANGE - 0.5) * u.world, u.world);
	}
	if (shockwaves.any) {
		vec2 push = shockwaves_at(vec2(runner.xy) / PLACE_RANGE, u.world, 1.0).push;
		motion += TAG_SHOCKWAVE_PUSH * p.speed * push;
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
