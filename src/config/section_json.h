/* Describes the tables of sections as JSON, from which the manual's reference page is made. */
#pragma once

#include <jansson.h>

#include "config/section.h"

/*
 * Returns an array with `root` and each section that can be reached from it, once each, as
 * {"path", "help", "settings"}. A setting has "key", "kind" and "help", and where they apply
 * "choices", "min", "max", "unit", "default" (as text), "required", "example", and "section", which
 * is the path of the section that describes its contents. The caller releases the array.
 */
json_t *section_json(const struct section *root);
