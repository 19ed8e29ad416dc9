/* Binds the state of a running tag system for its passes. */
#include "sim/tag/state.h"

#include "gpu/compute.h"

void tag_bind_state(const struct tag *tag) {
	bind_storage(0, tag->runners);
	bind_storage(1, tag->taggers);
	bind_storage(2, tag->regions);
	bind_storage(4, tag->claims);
	bind_storage(5, tag->occupied);
	bind_storage(6, tag->shortlists);
}
