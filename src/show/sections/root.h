/*
 * The top level of a playlist, with one row for each section. To add a section, write its table in
 * a file of this folder, give struct show a member for it, and add its row to root.c.
 */
#pragma once

#include "config/section.h"

/* The object is a struct show. The reader's context is a struct load_state. */
extern const struct section root_section;
