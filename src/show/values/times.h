/*
 * Reads and prints times of day and days of the week, as people write them. These functions are
 * callbacks for the rows of a table. Each reader takes one text or a list of texts.
 */
#pragma once

#include "config/printer.h"
#include "config/reader.h"
#include "show/calendar.h"

/* "10:00-18:00", "10am-1pm, 2pm-6pm", "all day" or "closed". The field is a struct time_spans. */
void spans_read(struct reader *reader, const config_setting_t *setting, void *field);
void spans_print(struct printer *printer, const void *field);
struct time_spans spans_all_day(struct reader *reader);

/* "sat", "tue-fri", "weekends" or "mon, wed". The field is an unsigned set of days. */
void days_read(struct reader *reader, const config_setting_t *setting, void *field);
void days_print(struct printer *printer, const void *field);
/* Parses one lower-case text. Reports nothing, and returns 0 if the text names no days. */
unsigned days_parse(const char *text);
