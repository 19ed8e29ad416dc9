/* Moved. */
#pragma once

#include "control/modulation/analyser.h"
#define sound audio_analysis
#define SOUND_RATE_MIN ANALYSER_RATE_MIN
#define SOUND_RATE_MAX ANALYSER_RATE_MAX
