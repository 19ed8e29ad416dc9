/*
 * Clears, discards and resolves the framebuffer that is bound. These decide what a tiled GPU loads
 * and stores, so a frame uses them in place of OpenGL's own calls, and the profiler sees them.
 */
#pragma once

#include <GLES3/gl31.h>

/* `buffer` is GL_COLOR or GL_DEPTH. */
void framebuffer_clear(GLenum buffer, const float *values);

/* Gives up the contents of one attachment, which a tiled GPU then neither loads nor stores. */
void framebuffer_discard(GLenum attachment);

/* Averages the samples into `target`, which has this size and is then bound for drawing. */
void framebuffer_resolve(GLuint target, int width, int height);
