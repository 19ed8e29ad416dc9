// For passes run by compute_items. Indices can run past the count, so each pass checks its own.
layout(local_size_x = GROUP_SIZE) in;

uint group_index() {
	return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint item_index() {
	return group_index() * uint(GROUP_SIZE) + gl_LocalInvocationIndex;
}
