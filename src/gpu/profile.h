/* The former names of gpu/profiler.h. */
#pragma once

#include "gpu/profiler.h"

#define profile profiler
#define profile_init profiler_init
#define profile_finish profiler_finish
#define profile_start profiler_start
#define profile_stop profiler_stop
#define profile_totals profiler_totals
#define profile_pass profiler_pass
#define PROFILE_TIME PROFILER_TIME
#define PROFILE_COUNT PROFILER_COUNT
#define PROFILE_PASSES_MAX PROFILER_PASSES_MAX
