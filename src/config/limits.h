/* The limits on any text that config/ reads. Each is far above real use. */
#pragma once

#define LIMIT_TEXT_MIB 32 /* a file together with everything that it includes */
#define LIMIT_SILENCE_S 5 /* how long a pipe or a device may send nothing */
#define LIMIT_TOKENS 5000000
#define LIMIT_INCLUDES 256
#define LIMIT_INCLUDE_DEPTH 8
#define LIMIT_NESTING 16 /* brackets within brackets */
#define LIMIT_NAME 64 /* characters */
#define LIMIT_STRING 4096 /* bytes */
#define LIMIT_GROUP 256 /* settings in a group */
#define LIMIT_LARGE_GROUP 12000 /* settings in a large group; see config/syntax/normalise.h */
#define LIMIT_LIST 20000 /* items in a list */
#define LIMIT_MESSAGES 100 /* errors in one report, and also warnings */

#define LIMIT_TEXT_BYTES ((size_t)LIMIT_TEXT_MIB << 20)
