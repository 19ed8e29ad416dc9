/* The listings of what is plugged in. They only look: nothing is grabbed, and no mode is set. */
#define LOG_MODULE "list"
#include <alsa/asoundlib.h>
#include <libevdev/libevdev.h>
#include <libudev.h>
#include <math.h>

#include "base/log.h"
#include "base/maths.h"
#include "cli/list.h"
#include "input/capabilities.h"
#include "output/kms/survey.h"
