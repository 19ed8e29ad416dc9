/* A `controls` list and its bindings: in a playlist, a profile, or the learned bindings' file. */
#pragma once

#include "config/section.h"
#include "show/binding.h"

/* The object is a struct binding. */
extern const struct section binding_section;
extern const char *const takeover_names[];

struct binding_context {
	enum takeover takeover; /* for a binding that names none */
	bool unchecked_names; /* presets and modulators need not exist, because there is no show */
};

/* Reads the first binding of a row. Returns how many the row has, or 0 after a mistake. */
int binding_read(struct reader *reader, const config_setting_t *group,
	struct binding_context context, struct binding *binding);
/* Moves on to the next control and target of such a row. */
void binding_next_in_row(struct binding *binding);

/* Returns the bindings that have no mistake, with their rows expanded. `list` may be NULL. */
struct binding *controls_read(struct reader *reader, const config_setting_t *list,
	struct binding_context context, size_t *count);
void controls_print(struct printer *printer, const struct binding *bindings, size_t count);

/* Prints a binding for a user to copy, with no comma or line end. */
void controls_print_example(FILE *file, const struct control_id *control, const char *target);
