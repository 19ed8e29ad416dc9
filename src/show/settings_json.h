/* Describes every setting of a playlist as JSON, for the reference page and for other programs. */
#pragma once

#include <jansson.h>

/* See config/section_json.h for the form. The top level has the path "". The caller releases it. */
json_t *show_settings_json(void);
