/* A `controls` list. */
#pragma once

#include "config/section.h"
#include "show/sections/binding.h"

/* Returns the bindings that have no mistake, with their rows expanded. `list` may be NULL. */
struct binding *controls_read(struct reader *reader, const config_setting_t *list,
	struct binding_context context, size_t *count);
void controls_print(struct printer *printer, const struct binding *bindings, size_t count);

/* For the top-level list. The field is the show. */
void controls_setting_read(struct reader *reader, const config_setting_t *setting, void *field);
void controls_setting_print(struct printer *printer, const void *field);

/* Prints a binding for a user to copy, with no comma or line end. */
void controls_print_example(FILE *file, const struct control_id *control, const char *target);
