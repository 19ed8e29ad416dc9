/* The former name of shader_maths.h. */
#include "shader_maths.h"
