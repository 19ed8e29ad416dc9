// The group size and the indices of a pass that compute_items runs. The last indices can be past
// the count of items, so each pass must check its own.
layout(local_size_x = GROUP_SIZE) in;

uint group_index() {
	return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint item_index() {
	return group_index() * uint(GROUP_SIZE) + gl_LocalInvocationIndex;
}
