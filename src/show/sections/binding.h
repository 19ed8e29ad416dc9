/* The settings of one binding, in `controls`, in a profile, or among the learned bindings. */
#pragma once

#include "config/section.h"
#include "show/binding.h"

#define BINDING_EXAMPLE "{ midi = { cc = 16; }; target = \"slime.speed\"; }"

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
