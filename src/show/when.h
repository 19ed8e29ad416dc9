/*
 * Private to show/: times, days and dates as people write them. Each reader takes one text or a
 * list of texts, reports what is wrong, and does nothing given a NULL setting.
 */
#pragma once

#include "show/reader.h"

/* "10:00-18:00", "10am-1pm, 2pm-6pm", "all day" or "closed". */
void read_spans(struct reader *reader, const config_setting_t *setting, struct spans *spans);

/* "sat", "tue-fri", "weekends" or "mon, wed". */
void read_days(struct reader *reader, const config_setting_t *setting, unsigned *days);
/* The same for one lower-case text. Reports nothing, and gives 0 if it names no days. */
unsigned parse_days(const char *text);

/* "2026-12-24", "Dec 25" or "Dec 24 to Jan 2". Adds to the rule's periods. */
void read_periods(struct reader *reader, const config_setting_t *setting, struct time_rule *rule);

/* The whole of a day. */
struct spans spans_all_day(struct reader *reader);
