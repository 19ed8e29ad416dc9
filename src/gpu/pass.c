/* Answers questions about pass rows: their variants, defines, textures and names. */
#include "gpu/pass.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

int pass_variant_count(const struct pass_list *list) {
	int count = 1;
	while (list->variants && list->variants[count]) {
		count++;
	}
	assert(count <= PASS_VARIANTS_MAX);
	return count;
}

static bool contains(const char *names, const char *name, size_t length) {
	for (const char *at = names; at && *(at += strspn(at, " ")); at += strcspn(at, " ")) {
		if (strcspn(at, " ") == length && strncmp(at, name, length) == 0) {
			return true;
		}
	}
	return false;
}

bool pass_names_contain(const char *names, const char *name) {
	return contains(names, name, strlen(name));
}

static void append(char defines[PASS_DEFINES_MAX], const char *text, size_t length) {
	size_t used = strlen(defines);
	assert(used + 1 + length < PASS_DEFINES_MAX);
	snprintf(defines + used, PASS_DEFINES_MAX - used, "%s%.*s", used ? " " : "", (int)length, text);
}

void pass_defines(
	const struct pass_list *list, int pass, int variant, char defines[PASS_DEFINES_MAX]) {
	assert(variant < pass_variant_count(list));
	const struct pass *row = &list->passes[pass];
	const char *offered = list->variants ? list->variants[variant] : "";
	defines[0] = '\0';
	for (const char *at = offered; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
		if (contains(row->options, at, strcspn(at, "= "))) {
			append(defines, at, strcspn(at, " "));
		}
	}
	if (row->defines) {
		append(defines, row->defines, strlen(row->defines));
	}
}

struct pass_texture pass_texture_find(
	const struct pass_texture *textures, const char *name, const char *defines) {
	struct pass_texture found = {0};
	for (const struct pass_texture *entry = textures; entry && entry->names; entry++) {
		if (pass_names_contain(entry->names, name)) {
			found = *entry;
		}
	}
	if (found.narrow && pass_names_contain(defines, "NARROW_IMAGES")) {
		found.format = GL_R16F;
	}
	found.format = found.format ? found.format : GL_RGBA16F;
	found.wrap = found.wrap ? found.wrap : GL_CLAMP_TO_EDGE;
	return found;
}
