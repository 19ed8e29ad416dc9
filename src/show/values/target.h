/* Reads and prints the name of a target, and suggests a name for one that is mistyped. */
#pragma once

#include "config/printer.h"
#include "config/reader.h"
#include "show/target.h"

/* Accepts an action, or a value that can change while a preset plays. `setting` may be NULL. */
bool target_read(struct reader *reader, const config_setting_t *setting, struct target_ref *target);
/* A callback for a row whose field is a struct target_ref. */
void target_print(struct printer *printer, const void *target);

/* For a key that is no parameter of `system`. `other_keys` is NULL, or lists more to suggest. */
void target_report_unknown_param(struct reader *reader, const struct system *system,
	const config_setting_t *setting, const char *const *other_keys);

/* These two return the second half of a message about an unknown name. */
const char *target_advice(struct reader *reader, const char *typed);
const char *target_param_advice(struct reader *reader, const struct system *system,
	const char *typed, const char *const *others);
