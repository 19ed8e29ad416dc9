// The numbers that murmuration's shaders share with its C code and its CPU reference. Every line
// must be valid in both languages. Units are metres, seconds and radians. A "flock size" is the
// cube root of a flock's volume.

// The lengths of arrays in the step block and the scene.
#define FLOCKS_MAX 4
#define FALCONS_MAX 4
#define PATH_SAMPLES 32
#define EDDIES 8
#define RIPPLES 2
// The birds whose ids are below this are the sample by which the whole flock is measured.
#define SAMPLED_BIRDS 1024u
// Step numbers wrap after this. It is a multiple of every period that a shader takes from them.
#define STEP_CYCLE 24000u

// The largest speed and roll that a bird's 16-bit fields can hold.
#define BIRD_SPEED_MAX 40.0
#define BIRD_ROLL_MAX 2.0

// The nodes of one flock's guide field, across and up, and their distance apart in flock sizes.
#define GUIDE_WIDTH 40
#define GUIDE_HEIGHT 20
#define GUIDE_CELL 0.15
// The guide field is rebuilt once in this many steps.
#define GUIDE_INTERVAL 3u
// The flock's density is measured from no more birds than this.
#define DENSITY_BIRDS_MAX 32768u
// A turn starts this many flock sizes to one side of the centre, and ends as far to the other.
#define TURN_REACH 2.0
// On the raster path, nodes with no bird near are rebuilt only once in this many times.
#define GUIDE_EMPTY_INTERVAL 50u

// On the raster path, a bird searches for its nearest neighbours once in this many steps, and
// follows the same ones in between.
#define SEARCH_INTERVAL 30u
// The grid is then built only once in this many steps, and searched in the step after. This is a
// factor of SEARCH_INTERVAL and of GUIDE_INTERVAL, whose passes read the sorted birds.
#define SORT_INTERVAL 3u
#define SEARCH_TURNS (SEARCH_INTERVAL / SORT_INTERVAL)
// In the nearest model, a bird follows this many neighbours, and searches this many cells each way.
#define NEAREST_BIRDS 7
#define SEARCH_CELLS 2
// In the nearest model, a bird avoids neighbours within this many times `spacing`.
#define AVOID_SPACINGS 1.25
// The cubic term that makes a very close neighbour repel much more than a fairly close one.
#define AVOID_STEEPNESS 4.0
// In a thinned grid, each bird that is shown repels like at most this many. More would overflow.
#define AVOID_WEIGHT_MAX 16.0
// A bird counts as at the flock's edge as the mean bearing of its neighbours grows between these.
#define EDGE_BEARING_LOW 0.35
#define EDGE_BEARING_HIGH 0.65

#define GRAVITY 9.81
// The time that a bird takes to roll, and to settle back to cruising speed.
#define ROLL_LAG 0.07
#define CRUISE_LAG 1.6
// The most that a bird can accelerate up, down, forward or back.
#define THRUST_MAX 14.0
// The share of gravity that speeds a dive and slows a climb.
#define SLOPE_SHARE 0.25
// The slowest and fastest that a bird flies, as multiples of `speed`.
#define SPEED_SHARE_MIN 0.5
#define SPEED_SHARE_MAX 1.8
// The sine of the steepest climb or dive.
#define PITCH_MAX 0.8

// Each bird wanders through a number of cycles in STEP_CYCLE steps, so one takes 3 to 10 seconds.
#define WANDER_CYCLES_MIN 40.0
#define WANDER_CYCLES_MAX 130.0
// The birds' starting phases are spread over this many cycles.
#define WANDER_PHASE_SPREAD 7.0
// Every bird has the first share of `wander`, and a few stragglers have up to the second as well.
#define WANDER_SHARE 0.5
#define WANDER_STRAGGLER_SHARE 2.5
// How much of a straggler a bird is, from its own random number in 0..1.
#define STRAGGLING(lot) square(square(square(lot)))

// Ripples of banking have this many radians to a flock size, times this power of the flock's scale.
#define RIPPLE_WAVENUMBER 3.0
#define RIPPLE_SCALE_POWER 0.75
// `fear_radius` grows by this power of the flock's scale.
#define FEAR_SCALE_POWER 0.7

// A bird raises the alarm when its fright, 0..1, passes this.
#define ALARM_FRIGHT 0.3
// A bird copies a neighbour's alarm once that is ALARM_DELAY steps old, for ALARM_WINDOW steps.
#define ALARM_DELAY 3u
#define ALARM_WINDOW 4u
// The steps from one alarm until a bird can take the next.
#define ALARM_REST 75u
// The least `alarm_reach` that is divided by.
#define ALARM_REACH_MIN 0.1

// Birds dodge a burst's falcon within this many flock sizes, at up to this many sizes a second.
#define DODGE_RADIUS 0.45
#define DODGE_SPEED 0.75
// A dodge is scaled by this when the camera is inside the flock, or no bird would stay in view.
#define DODGE_INSIDE_SHARE 0.3
// This share of the distance along the line of sight is ignored, so the sky shows through the gap.
#define DODGE_DEPTH_IGNORED 0.8

// A bird that is added to a flock starts between these distances from its parent, as multiples of
// the spacing that the flock had before.
#define ADDED_DISTANCE_MIN 0.55
#define ADDED_DISTANCE_MAX 0.85

// A near bird is drawn as this many limbs.
#define LIMBS 6
// The optical depth of one layer of bird.
#define OPACITY 6.0

// On the raster path, a level of 1 stands for this exposed level.
#define EXPOSED_MAX 12.0
// The skyline's texture holds the horizon in bands, one above another, each of this many texels.
#define SKYLINE_BANDS 4
#define SKYLINE_WIDTH 2048
#define SKYLINE_ROWS 32
// A band is painted as this many upright columns, and is drawn on the screen as this many.
#define SKYLINE_PAINTED_COLUMNS 1024
#define SKYLINE_COLUMNS 128
// The most dots that a bird is drawn as.
#define DOTS_MAX 9
// A sprite's place is stored as a share of this, in clip space.
#define SPRITE_RANGE 2.0
// The side of the texture that holds two octaves of noise.
#define OCTAVES_SIDE 512
// The binding of the uniform block that describes a frame to the drawn passes.
#define BLOCK_FRAME 5
