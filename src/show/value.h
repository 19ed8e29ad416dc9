/*
 * Private to show/: typed values from settings. Each call reports what is wrong and returns false
 * or NULL. Given a NULL setting, one that was not written, each does the same but reports nothing.
 */
#pragma once

#include "show/reader.h"

/* `example` shows how the setting is written. */
bool value_is_group(struct reader *reader, const config_setting_t *setting, const char *example);
bool value_is_list(struct reader *reader, const config_setting_t *setting, const char *example);
const char *value_text(struct reader *reader, const config_setting_t *setting, const char *example);

/* A text that is a name or a number, not prose or a path: trimmed, with plain spaces and dashes. */
const char *value_word(struct reader *reader, const config_setting_t *setting, const char *example);

/* A value of any numeric kind, within the parameter's range. */
bool value_number(struct reader *reader, const config_setting_t *setting, const struct param *param,
	double *value);

/* The member of `group` that has the parameter's name. */
bool value_member(
	struct reader *reader, const config_setting_t *group, const struct param *param, double *value);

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

/* A lower-case copy that lasts until the load ends. */
char *value_lower(struct reader *reader, const char *text);
