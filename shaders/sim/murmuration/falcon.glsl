// Flies the resident falcons, as part of scene.comp. A falcon stalks in circles above a flock,
// stoops (dives) through it at one bird, and climbs away.
#include "lib/random.glsl"
#include "sim/murmuration/centres.glsl"

// For each mode, a falcon's speed as a multiple of the flock's, and its most steering in m/s^2.
const vec3 FALCON_SPEED = vec3(1.5, 2.7, 1.7);
const vec3 FALCON_AGILITY = vec3(12.0, 32.0, 14.0);
// Seconds until a falcon gives up a stoop, and for which it then withdraws.
const float STOOP_TIME_MAX = 9.0;
const float WITHDRAW_TIME = 3.0;
// A stoop ends this near to the prey.
const float STRIKE_RANGE = 5.0;

Falcon change_mode(Falcon falcon, uint mode) {
	uint state = hash(falcon.id, u.key);
	falcon.mode = mode;
	falcon.timer = mode == FALCON_STALK ? 0.5 + random(state) : 1.0;
	if (mode == FALCON_STALK) {
		falcon.prey = uint(random(state) * float(min(SAMPLED_BIRDS, u.agents)));
	}
	return falcon;
}

// Where a stalking falcon heads: above the flock and to one side, a little further round it.
vec3 stalking_place(Falcon falcon) {
	vec3 centre = centres[flock_of(falcon.prey)].xyz;
	vec2 side = rotate(unit(falcon.position.xz - centre.xz), direction(0.6));
	return centre + vec3(side.x, 0.9, side.y) * (0.8 * u.size + 14.0);
}

Falcon new_falcon(uint id) {
	vec2 side = direction(2.0 * float(id));
	vec3 far = 1e3 * vec3(side.x, 0.0, side.y);
	Falcon falcon = Falcon(far, 0.0, vec3(-side.y, 0.0, side.x) * p.speed, 0u, 0u, 0.0, 0.0, id);
	falcon = change_mode(falcon, FALCON_STALK);
	falcon.position = stalking_place(falcon);
	return falcon;
}

Falcon fly_falcon(Falcon falcon) {
	vec3 prey = scene.samples[falcon.prey].position.xyz;
	float range = distance(prey, falcon.position);
	vec3 goal = stalking_place(falcon);
	if (falcon.mode == FALCON_STALK) {
		falcon.timer -= p.stalk_time > 0.0 ? DT / p.stalk_time : 0.0;
		if (falcon.timer <= 0.0 || p.attack > 0.5) {
			falcon = change_mode(falcon, FALCON_STOOP);
		}
	} else if (falcon.mode == FALCON_STOOP) {
		goal = prey + scene.samples[falcon.prey].velocity.xyz * range / (FALCON_SPEED.y * p.speed);
		falcon.timer -= DT / STOOP_TIME_MAX;
		if (falcon.timer <= 0.0 || range < STRIKE_RANGE) {
			falcon = change_mode(falcon, FALCON_WITHDRAW);
		}
	} else {
		goal = falcon.position + vec3(unit(falcon.velocity.xz), 0.6).xzy;
		falcon.timer -= DT / WITHDRAW_TIME;
		if (falcon.timer <= 0.0) {
			falcon = change_mode(falcon, FALCON_STALK);
		}
	}
	vec3 wanted = unit(goal - falcon.position) * FALCON_SPEED[falcon.mode] * p.speed;
	vec3 steering = 3.0 * (wanted - falcon.velocity);
	steering /= max(1.0, length(steering) / FALCON_AGILITY[falcon.mode]);
	float bank = atan(dot(steering, right_of(unit(falcon.velocity))) / GRAVITY);
	falcon.roll = mix(falcon.roll, bank, 5.0 * DT);
	falcon.velocity += steering * DT;
	falcon.position += falcon.velocity * DT;
	falcon.wing_phase = fract(falcon.wing_phase + 4.0 * DT);
	return falcon;
}
