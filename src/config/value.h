/*
 * Reads typed values from libconfig settings. If a setting is wrong, each function reports why,
 * leaves its result as it was, and returns false or NULL. Given a NULL setting, which is one that
 * was not written, it does the same but reports nothing. `example` shows how to write the setting.
 */
#pragma once

#include "config/reader.h"
#include "param/param.h"

bool value_is_group(struct reader *reader, const config_setting_t *setting, const char *example);
bool value_is_list(struct reader *reader, const config_setting_t *setting, const char *example);

/* Prose or a path, exactly as it was written. */
const char *value_text(struct reader *reader, const config_setting_t *setting, const char *example);

/* A name or a number as text: trimmed, and with plain spaces and dashes for typographic ones. */
const char *value_word(struct reader *reader, const config_setting_t *setting, const char *example);

/* A number, a switch or a choice, within the parameter's range. */
bool value_number(struct reader *reader, const config_setting_t *setting, const struct param *param,
	double *value);

/* Two values of the parameter, as [from, to]. */
bool value_range(struct reader *reader, const config_setting_t *setting, const struct param *param,
	double *from, double *to);

/* Reports each member of `group` that is not among `keys`, which ends with NULL. */
bool value_check_keys(
	struct reader *reader, const config_setting_t *group, const char *const *keys);

/* The index of `name` in `names`, which ends with NULL, whatever its letter case; or -1. */
int value_find(const char *const *names, const char *name);

/* The second half of a message about an unknown name: the nearest of `names`, or all of them. */
const char *value_advice(struct reader *reader, const char *typed, const char *const *names);

/* A lower-case copy in the reader's scratch memory. */
char *value_lower(struct reader *reader, const char *text);
