/* What a playlist may hold. Each is far above real use, and docs/playlists.md states them all. */
#pragma once

#define LIMIT_TEXT_MIB 32 /* with everything that it includes */
#define LIMIT_SILENCE_S 5 /* from a pipe or a device */
#define LIMIT_TOKENS 5000000
#define LIMIT_INCLUDES 256
#define LIMIT_INCLUDE_DEPTH 8
#define LIMIT_NESTING 16
#define LIMIT_NAME 64
#define LIMIT_STRING 4096
#define LIMIT_GROUP 256 /* settings in any group but these two: */
#define LIMIT_DEFINITIONS 12000 /* presets, and palettes */
#define LIMIT_ENTRIES 20000 /* with those of the schedule */
#define LIMIT_PROGRAMMES 256
#define LIMIT_DATES 1024
#define LIMIT_SPANS 96 /* in one day */
#define LIMIT_BINDINGS 1024
#define LIMIT_STOPS 1024
#define LIMIT_IMAGES 256
#define LIMIT_IMAGE_SIDE 16384
#define LIMIT_IMAGE_MEGAPIXELS 70
#define LIMIT_IMAGE_DECODE_S 60
#define LIMIT_MESSAGES 100
