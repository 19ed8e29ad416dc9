/* Private to show/: the keys that fit a screen's picture to its wall. */
#pragma once

#include "display/projection.h"
#include "show/value.h"

#define PROJECTION_KEYS "mirror", "keystone", "mask", "gamma", "black_level", "brightness"

/* `inherited`, as `group` changes it. NULL, for either projection, is a plain one. */
const struct projection *read_projection(
	struct reader *reader, const config_setting_t *group, const struct projection *inherited);
/* A corner that is not named is at home. `setting` may be NULL. True if it was read. */
bool read_keystone(
	struct reader *reader, const config_setting_t *setting, struct keystone *keystone);

void print_projection(FILE *file, const char *indent, const struct projection *projection);
void print_keystone(
	FILE *file, const char *indent, const char *key, const struct keystone *keystone);
