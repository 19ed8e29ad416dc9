#include "output/kms/cadence.h"

/* One frame is on its way to the screen, and one waits behind it. */
#define FRAMES_MAX 2
/*
 * How long to wait for the leader once another screen has shown the frame. The GPU has finished by
 * then, so a working leader needs FRAMES_MAX periods at most.
 */
#define GRACE_PERIODS 4

static bool leads(const struct flip_queue *a, const struct flip_queue *b) {
	return a->stalled != b->stalled ? b->stalled : a->period < b->period;
}

int cadence_leader(const struct cadence *cadence) {
	int leader = -1;
	for (int i = 0; i < SCREENS_MAX; i++) {
		const struct flip_queue *queue = &cadence->queues[i];
		if (queue->period && (leader < 0 || leads(queue, &cadence->queues[leader]))) {
			leader = i;
		}
	}
	return leader;
}

bool flip_queue_has_room(const struct flip_queue *queue) {
	return queue->period && queue->frames < FRAMES_MAX;
}

void flip_queue_push(struct flip_queue *queue, int64_t now) {
	if (queue->frames++ == 0) {
		queue->since = now;
	}
}

void flip_queue_pop(struct flip_queue *queue, int64_t now) {
	queue->frames--;
	queue->since = now;
	queue->stalled = false;
}

void cadence_begin(struct cadence *cadence, int64_t now) {
	cadence->in_progress = true;
	cadence->begun = now;
}

int64_t cadence_deadline(const struct cadence *cadence) {
	int leader = cadence_leader(cadence);
	int64_t deadline = INT64_MAX;
	for (int i = 0; cadence->in_progress && i < SCREENS_MAX; i++) {
		const struct flip_queue *queue = &cadence->queues[i];
		if (queue->period && queue->frames == 0 && !queue->stalled) {
			int64_t idle = queue->since > cadence->begun ? queue->since : cadence->begun;
			int64_t due = idle + GRACE_PERIODS * cadence->queues[leader].period;
			deadline = due < deadline ? due : deadline;
		}
	}
	return deadline;
}

bool cadence_end(struct cadence *cadence, int64_t now) {
	while (cadence->in_progress) {
		int leader = cadence_leader(cadence);
		if (leader < 0 || cadence->queues[leader].frames == 0) {
			cadence->in_progress = false;
			return true;
		}
		if (now < cadence_deadline(cadence)) {
			break;
		}
		cadence->queues[leader].stalled = true;
	}
	return false;
}
