/*
 * Creates and describes textures. To have one accounted for and freed with others, use gpu/pool.h.
 */
#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stddef.h>

struct texture_params {
	GLenum format, wrap;
	int width, height;
	int depth; /* 0 for a 2D texture */
};

/*
 * Returns an immutable, linearly filtered texture with undefined contents, which is left bound to
 * unit 0. If the GPU has no room for it, glGetError says so.
 */
GLuint texture_create(struct texture_params params);

/* Asks the driver how a texture was created. This changes the active texture unit. */
struct texture_params texture_describe(GLuint texture, bool volume);

size_t texture_bytes(struct texture_params params);
