/* Checks the sizes and formats of textures, and what is done with each format. */
#include <stddef.h>

#include "pi.h"

enum {
	IMAGE = 1, /* OpenGL ES 3.1 allows it as an image */
	FLOAT32 = 2, /* its channels are 32-bit floats */
};

/* These formats need no extension. Any other is a violation. */
static const struct {
	GLenum format;
	int traits;
} formats[] = {
	{GL_R8, 0},
	{GL_RG8, 0},
	{GL_RGB8, 0},
	{GL_RGB565, 0},
	{GL_RGB10_A2, 0},
	{GL_SRGB8_ALPHA8, 0},
	{GL_RGBA8, IMAGE},
	{GL_RGBA8_SNORM, IMAGE},
	{GL_RGBA8UI, IMAGE},
	{GL_RGBA16UI, IMAGE},
	{GL_RGBA32UI, IMAGE},
	{GL_R32UI, IMAGE},
	{GL_R32I, IMAGE},
	{GL_R16F, 0},
	{GL_RG16F, 0},
	{GL_R11F_G11F_B10F, 0},
	{GL_RGBA16F, IMAGE},
	{GL_R32F, FLOAT32 | IMAGE},
	{GL_RG32F, FLOAT32},
	{GL_RGBA32F, FLOAT32 | IMAGE},
	{GL_DEPTH_COMPONENT16, 0},
	{GL_DEPTH_COMPONENT24, 0},
};

static int traits_of(GLenum format) {
	for (size_t i = 0; i < sizeof(formats) / sizeof(*formats); i++) {
		if (formats[i].format == format) {
			return formats[i].traits;
		}
	}
	pi_violation("the format %#x, which is not listed as core", format);
}

static void check_storage(GLenum format, GLsizei width, GLsizei height, GLsizei limit) {
	traits_of(format);
	pi_at_most(width > height ? width : height, limit, "pixels on a side");
}

void glTexStorage2D(
	GLenum target, GLsizei levels, GLenum internalformat, GLsizei width, GLsizei height) {
	check_storage(internalformat, width, height, PI_MAX_TEXTURE_SIZE);
	REAL(glTexStorage2D)(target, levels, internalformat, width, height);
}

void glTexStorage3D(GLenum target, GLsizei levels, GLenum internalformat, GLsizei width,
	GLsizei height, GLsizei depth) {
	bool volume = target == GL_TEXTURE_3D;
	check_storage(
		internalformat, width, height, volume ? PI_MAX_3D_TEXTURE_SIZE : PI_MAX_TEXTURE_SIZE);
	pi_at_most(depth, volume ? PI_MAX_3D_TEXTURE_SIZE : PI_MAX_ARRAY_TEXTURE_LAYERS, "layers");
	REAL(glTexStorage3D)(target, levels, internalformat, width, height, depth);
}

void glRenderbufferStorage(GLenum target, GLenum internalformat, GLsizei width, GLsizei height) {
	check_storage(internalformat, width, height, PI_MAX_RENDERBUFFER_SIZE);
	REAL(glRenderbufferStorage)(target, internalformat, width, height);
}

void glRenderbufferStorageMultisample(
	GLenum target, GLsizei samples, GLenum internalformat, GLsizei width, GLsizei height) {
	check_storage(internalformat, width, height, PI_MAX_RENDERBUFFER_SIZE);
	pi_at_most(samples, PI_MAX_SAMPLES, "samples in a pixel");
	REAL(glRenderbufferStorageMultisample)(target, samples, internalformat, width, height);
}

/* A driver would clamp a larger viewport without any error. */
void glViewport(GLint x, GLint y, GLsizei width, GLsizei height) {
	pi_at_most(width > height ? width : height, PI_MAX_RENDERBUFFER_SIZE, "a viewport's side");
	REAL(glViewport)(x, y, width, height);
}

void glBindImageTexture(GLuint unit, GLuint texture, GLint level, GLboolean layered, GLint layer,
	GLenum access, GLenum format) {
	if (!(traits_of(format) & IMAGE)) {
		pi_needs("GL_NV_image_formats", "this image format");
	}
	REAL(glBindImageTexture)(unit, texture, level, layered, layer, access, format);
}

static bool filters(GLenum target, GLenum which) {
	GLint filter = 0;
	glGetTexParameteriv(target, which, &filter);
	return filter != GL_NEAREST && filter != GL_NEAREST_MIPMAP_NEAREST;
}

static void check_unit(GLenum target, GLint unit) {
	GLint format = 0;
	GLint width = 0;
	glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
	glGetTexLevelParameteriv(target, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
	glGetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &width);
	if (width && (traits_of((GLenum)format) & FLOAT32) &&
		(filters(target, GL_TEXTURE_MIN_FILTER) || filters(target, GL_TEXTURE_MAG_FILTER))) {
		pi_needs("GL_OES_texture_float_linear", "filtering 32-bit floats");
	}
}

void pi_check_filtering(void) {
	GLuint program = (GLuint)pi_integer(GL_CURRENT_PROGRAM);
	GLint active = pi_integer(GL_ACTIVE_TEXTURE);
	for (GLint i = pi_resource_count(program, GL_UNIFORM); i-- > 0;) {
		GLint type = pi_property(program, GL_UNIFORM, i, GL_TYPE);
		GLenum target = type == GL_SAMPLER_2D ? GL_TEXTURE_2D
			: type == GL_SAMPLER_3D           ? GL_TEXTURE_3D
			: type == GL_SAMPLER_2D_ARRAY     ? GL_TEXTURE_2D_ARRAY
											  : GL_NONE;
		for (GLint n = target ? pi_property(program, GL_UNIFORM, i, GL_ARRAY_SIZE) : 0; n-- > 0;) {
			GLint unit = 0;
			glGetUniformiv(program, pi_property(program, GL_UNIFORM, i, GL_LOCATION) + n, &unit);
			check_unit(target, unit);
		}
	}
	glActiveTexture((GLenum)active);
}

static GLint of_target(GLenum name) {
	GLint value = 0;
	glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, &value);
	return value;
}

void pi_check_target(void) {
	if (!pi_integer(GL_DRAW_FRAMEBUFFER_BINDING) ||
		of_target(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_FLOAT) {
		return;
	}
	pi_needs("GL_EXT_color_buffer_float", "drawing into floats");
	if (glIsEnabled(GL_BLEND) && of_target(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) == 32) {
		pi_needs("GL_EXT_float_blend", "blending 32-bit floats");
	}
}
