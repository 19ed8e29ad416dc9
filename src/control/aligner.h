/* Moved. */
#pragma once

#include "control/ui/aligner.h"
#define aligner_feel aligner_handle_gesture
#define aligner_do aligner_apply
