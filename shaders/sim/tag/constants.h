/* The numbers that tag's shaders share with its C code and its test reference. GLSL and C. */

/* No agent has this id, and no claim has this value. */
#define TAG_NOBODY 0xffffffffu
/* A stored component of a runner's velocity is this large at full speed. */
#define TAG_FULL_SPEED 1023.0
/* Consecutive ids are this far apart in their lives, out of 2^32: the golden ratio. */
#define TAG_LIFE_STRIDE 0x9e3779b9u

/* The most taggers in a region's list. With no more than this in play there are no regions. */
#define TAG_REGION_MAX 96
/* The fewest threads that look for runners on behalf of one tagger. */
#define TAG_SIGHT_TEAM_MIN 8

/* The pointer's steering at full force, where fleeing a tagger is 1. */
#define TAG_POINTER_STEERING 2.0
/* The pointer's push is in px a second, so that it moves slow runners too. */
#define TAG_POINTER_PUSH 400.0
/* A shockwave's push is in runners' speeds, so that runners take as long to return at any speed. */
#define TAG_SHOCKWAVE_PUSH 12.0

/* An added runner copies the one that is nearest to it in age, among this many old runners. */
#define TAG_COPY_CHOICES 16
/*
 * The copy is placed up to this far along and across the nearest wall. The unit is the distance
 * between the old runners, were they spread evenly, and is at most TAG_COPY_SPACING_MAX px.
 */
#define TAG_COPY_ALONG 1.0
#define TAG_COPY_ACROSS 0.1
#define TAG_COPY_SPACING_MAX 30.0

/* The coverage at the middle of a tagger, and how steeply it falls off. */
#define TAG_TAGGER_LIGHT 3.0
#define TAG_TAGGER_FALLOFF 2.5
/* A tagger whose radius is under this many pixels is drawn this large, and fainter. */
#define TAG_TAGGER_RADIUS_MIN 0.7

/* On the raster path, level 1 is a mean coverage of this much over the length of the trails. */
#define TAG_COVERAGE_RANGE 6.0
/* The longest streak that an agent draws in a frame, in px. */
#define TAG_STREAK_MAX 10.0
/* The pixels that a streak reaches to each side: where dust is dense, and where it is sparse. */
#define TAG_HALF_WIDTH_MIN 0.95
#define TAG_HALF_WIDTH_MAX 1.2
/* A runner of ordinary brightness adds this count to the haze. */
#define TAG_HAZE_UNIT 16.0
/* The share of a fast runner's light that is haze, where nearly all of `population` is lacking. */
#define TAG_HAZE_SHARE_MAX 0.5
/* A runner is swept to and fro along its wall by up to this many px, this many times a second. */
#define TAG_SWEEP_MAX 9.0
#define TAG_SWEEP_RATE 2.0
