/* Asks the driver which blocks, textures and images a linked program has, and where they bind. */
#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>

#define PROGRAM_RESOURCES_MAX 40

enum resource_kind {
	RESOURCE_UNIFORM_BLOCK,
	RESOURCE_STORAGE_BLOCK,
	RESOURCE_SAMPLER,
	RESOURCE_IMAGE,
};

struct program_resource {
	char name[32]; /* each element of an array has the array's name */
	enum resource_kind kind;
	bool volume; /* whether a sampler or an image is 3D */
	bool vertex_only; /* whether only the vertex shader uses a sampler or an image */
	GLuint binding;
};

struct program_resources {
	struct program_resource items[PROGRAM_RESOURCES_MAX];
	int count;
};

/*
 * Drivers leave out the samplers and images that a program does not use. They list every block that
 * is declared, used or not, and cannot say whether it is written.
 */
void reflect_resources(GLuint program, struct program_resources *resources);

/* Returns the buffer or texture that is bound for a resource now, or 0. */
GLuint reflect_bound_object(const struct program_resource *resource);
