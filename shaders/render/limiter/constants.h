/*
 * The flash limiter's tuning, shared by its shaders, src/render/limiter.c and the tests' reference.
 * Times are in seconds. Light is linear, from 0 to 1.
 */

/* Light is measured in two ways, as luminance and as redness. A change of 0.1 counts in both. */
#define MEASURES 2
#define LUMINANCE_RED 0.2126
#define LUMINANCE_GREEN 0.7152
#define LUMINANCE_BLUE 0.0722
/* Redness is R - G - B times this, since WCAG's red change is 20/320. */
#define REDNESS_SCALE 1.6
/* A change of luminance counts only if one of its ends is darker than this. */
#define DARKER 0.805
/* A change of redness counts only if one of its ends has this share of its light in red. */
#define RED_SHARE 0.79
/* The red must pass that share by this much, so that black does not count as red. */
#define RED_MARGIN 1e-3
/* Values and ages are stored in 16 bits, which span from 0 to this. */
#define STORED_MAX 2.0

/* The least change that counts in the drawn picture. It allows for errors of measurement. */
#define DRAWN_CHANGE 0.095
/* The least change that counts in the shown picture. */
#define SHOWN_CHANGE 0.099
/*
 * Fast flashing is stopped at this smaller change, because the real change may be larger between
 * two windows, and in a dissolve up to a third larger than it is measured.
 */
#define FAST_CHANGE 0.07

/* WCAG 2.3.1 allows six changes within this time. Both ends count, despite rounding. */
#define SECOND 1.002
/* The number of changes within SECOND that is too many. */
#define TOO_MANY 7
/* Six changes within FAST are well over the limit, and then count for SAFE_SECOND. */
#define FAST 0.85
#define SAFE_SECOND 1.1
/* A strobe is taken to go on for this long after each change. No gap in a strobe is as long. */
#define STROBE_TIME 0.4
/* Two cycles that take longer than this are slower than three a second. */
#define TWO_CYCLES 0.675
/* A window is steady while the envelope of its light is no wider than this. */
#define STEADY_SWING 0.015
/* The time constant with which that envelope closes in. */
#define ENVELOPE_TIME 2.0

/* The side of a tile, which is the smallest window, in cells. */
#define TILE 3
/* Cells this near a flashing tile's centre are held whole, and the next cells are held by half. */
#define HOLD_MARGIN 2

/*
 * Credit is how far a strobe's light may fall in the next frame that is shown. It grows by this
 * much a second, and by this share of itself, so that a frame is soon shown.
 */
#define CREDIT_RATE 0.1
#define CREDIT_GROWTH 2.0
/* The most credit that is left after a frame is shown. */
#define CREDIT_KEPT 0.01
/* A fall of the whole strobing area counts this many times, as its brightest parts fall further. */
#define NET_FALL_WEIGHT 2.0

/* Each region is sampled at this many pixels along a side, and at SAMPLES in all. */
#define SAMPLES_A_SIDE 8
#define SAMPLES 64
/* A region reverses when this many of its samples, which is a quarter, have changed again. */
#define REVERSAL_SAMPLES 16
/* A sample whose streak is no longer than this is out of step with its region. */
#define STRAY_STREAK 3
/* A sample can still follow its region's reversal within this time. */
#define LATENESS 0.2
/* A sliding pattern moves at right angles to its reversal, so this share of any change counts. */
#define SLIDING_SHARE 0.25
