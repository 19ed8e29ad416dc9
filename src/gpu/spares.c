/* Chooses which large buffers to keep, and which kept buffer to use again. It calls no GL. */
#include "gpu/spares.h"

struct spare spares_give(struct spares *spares, struct spare spare) {
	if (!spares->wanted || spare.bytes < SPARE_BYTES_MIN) {
		return spare;
	}
	struct spare *smallest = spares->kept;
	for (int i = 1; i < SPARES_MAX; i++) {
		smallest = spares->kept[i].bytes < smallest->bytes ? &spares->kept[i] : smallest;
	}
	if (smallest->bytes >= spare.bytes) {
		return spare;
	}
	struct spare displaced = *smallest;
	*smallest = spare;
	return displaced;
}

struct spare spares_take(struct spares *spares, size_t bytes) {
	struct spare none = {0};
	struct spare *best = &none;
	for (int i = 0; i < SPARES_MAX && bytes >= SPARE_BYTES_MIN; i++) {
		struct spare *kept = &spares->kept[i];
		if (kept->bytes >= bytes && (best == &none || kept->bytes < best->bytes)) {
			best = kept;
		}
	}
	struct spare taken = *best;
	*best = (struct spare){0};
	return taken;
}
