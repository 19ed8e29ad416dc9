/*
 * Reads and prints dates, as people write them: "2026-12-24", "Dec 25" or "Dec 24 to Jan 2". These
 * functions are callbacks for a row whose field is a struct time_rule.
 */
#pragma once

#include "config/printer.h"
#include "config/reader.h"
#include "show/calendar.h"

/* Takes one text or a list of texts, and adds their periods to the rule. */
void dates_read(struct reader *reader, const config_setting_t *setting, void *field);
void dates_print(struct printer *printer, const void *field);
