// Reads the trail; steps every agent in place; counts it in the deposits of its new cell.
//
// With GATHER, each thread steps that many agents. Sorted agents of one group lie close together,
// so the group counts them in a window in shared memory and adds that to the deposits in whole
// cache lines. Agents that have strayed from the window are counted directly. The sums are equal.
#include "lib/items.glsl"
#include "sim/slime/steer.glsl"

layout(std430, binding = 0) restrict buffer Agents { uvec2 agents[]; };
layout(std430, binding = 1) restrict buffer Deposits { uint deposits[]; };

#ifdef GATHER

// The middle of each group's agents, in cells, at the last sort.
layout(std430, binding = 3) restrict readonly buffer Homes { uvec2 homes[]; };

const uvec2 WINDOW = uvec2(64);
const uint WINDOW_WORDS = WINDOW.x * WINDOW.y / 2u;

// A word holds two 16-bit counts, for a cell and the one below it.
shared uint window[WINDOW_WORDS];

void main() {
	uint lane = gl_LocalInvocationIndex;
	uint first = group_index() * GATHER * uint(GROUP_SIZE);
	uint end = min(first + GATHER * uint(GROUP_SIZE), u.agents);
	uint last = max(end, 1u) - 1u;
	uvec2 corner = homes[last / (GATHER * uint(GROUP_SIZE))] - WINDOW / 2u;
	for (uint word = lane; word < WINDOW_WORDS; word += uint(GROUP_SIZE)) {
		window[word] = 0u;
	}
	barrier();

	uvec2 next = agents[min(first + lane, last)];
	for (uint index = first + lane; index < end; index += uint(GROUP_SIZE)) {
		uvec2 agent = next;
		// Fetched a turn early, so that memory works while the thread steers.
		next = agents[min(index + uint(GROUP_SIZE), last)];
		agent = stepped(agent);
		agents[index] = agent;
		uvec2 cell = cell_of(agent);
		uvec2 local = cell - corner;
		if (all(lessThan(local, WINDOW))) {
			atomicAdd(window[local.y / 2u * WINDOW.x + local.x], 1u << (local.y % 2u * 16u));
		} else {
			atomicAdd(deposits[cell_index(cell)], 1u);
		}
	}
	barrier();

	for (uint word = lane; word < WINDOW_WORDS; word += uint(GROUP_SIZE)) {
		uint pair = window[word];
		if (pair != 0u) {
			uint upper = cell_index(corner + uvec2(word % WINDOW.x, word / WINDOW.x * 2u));
			atomicAdd(deposits[upper], pair & 0xffffu);
			atomicAdd(deposits[upper + 8u], pair >> 16);
		}
	}
}

#else

void main() {
	uint index = item_index();
	if (index < u.agents) {
		uvec2 agent = stepped(agents[index]);
		agents[index] = agent;
		uint count = cell_index(cell_of(agent)) * CHANNELS + species_of(agent);
		uint halved = CHANNELS == 1u ? 0u : u.halved;
		atomicAdd(deposits[count >> halved], 1u << 16u * (count & halved));
	}
}

#endif
