/* Creates and describes textures. gpu/pool.h also accounts for them, and frees them together. */
#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stddef.h>

struct texture_params {
	GLenum format, wrap;
	int width, height;
	int depth; /* 0 for a 2D texture */
	/*
	 * llvmpipe generates other code for each side of a texture that is a power of two, but it looks
	 * only at level 0. So a 2D texture of a size that priming cannot foresee is stored as level 1,
	 * under an unused level 0 with odd sides. Shaders see no difference. Otherwise this is 0.
	 */
	int level;
};

/*
 * Returns an immutable, linearly filtered texture with undefined contents, which is left bound to
 * unit 0. If the GPU has no room for it, glGetError says so.
 */
GLuint texture_create(struct texture_params params);

/* Asks the driver how a texture was created. This changes the active texture unit. */
struct texture_params texture_describe(GLuint texture, bool volume);

size_t texture_bytes(struct texture_params params);
