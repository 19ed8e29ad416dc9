/* Private to show/: the pieces of the canonical form. */
#pragma once

#include "show/show.h"

/* print.c */
void print_string(FILE *file, const char *text);
/* With the fewest digits that read back as the same number. */
void print_number(FILE *file, double number);
void print_value(FILE *file, const struct param *param, double value);
void print_range(FILE *file, const struct param *param, double from, double to);
/* A whole line, or nothing if `text` is NULL. */
void print_text_setting(FILE *file, const char *indent, const char *key, const char *text);
void print_preset(FILE *file, const struct preset *preset);
/* Its parts. `inherited` marks the parameters to leave out. */
void print_param(FILE *file, const struct preset *preset, int index);
void print_param_drift(FILE *file, const struct preset *preset, int index);
void print_params(FILE *file, const struct preset *preset, const bool inherited[PARAM_MAX]);
/* A stream into memory. Running out of that ends the process, as it does in an arena. */
FILE *print_open_text(char **text, size_t *size);
void print_close_text(FILE *file);

/* print_differences.c. Each preset names the most similar earlier one as `from`, and states only
 * what differs. */
void print_presets_as_differences(FILE *file, const struct show *show);

/* when_print.c */
void print_rule(FILE *file, const struct time_rule *rule);
void print_hours(FILE *file, const struct hours *hours);

/* Each stands beside the reader of the same part. */
void print_display(FILE *file, const struct display_config *display);
void print_controls(FILE *file, const struct show *show);
void print_masters(FILE *file, const struct show *show);
void print_signals(FILE *file, const struct show *show);
void print_osc(FILE *file, const struct show *show);
void print_overlay(FILE *file, const struct show *show);
void print_macro_map(FILE *file, const struct preset *preset);
