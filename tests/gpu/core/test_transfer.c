/* Checks the copies and the resampling of gpu/transfer.h against the same work on the CPU. */
#include <string.h>

#include "gpu/transfer.h"
#include "shader_maths.h"

#define WIDTH 37
#define HEIGHT 21

/* The same size, a larger one and a smaller one. */
static const int sizes[][2] = {{WIDTH, HEIGHT}, {80, 45}, {23, 13}};

/* Returns multiples of 1/256 below 1, which a 16-bit float holds exactly. */
static struct texels random_texels(void) {
	struct texels texels = blank_texels(WIDTH, HEIGHT);
	for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
		texels.at[i / 4][i % 4] = (float)(random_bits(7, i) % 256) / 256;
	}
	return texels;
}

/* Returns what the pixel at `index`, in a picture of `size`, should take from `source`. */
static double stretched(
	struct texels source, const int size[2], int index, int channel, bool wrap) {
	int column = index % size[0], row = index / size[0];
	return sample(source, xy((column + 0.5) / size[0], (row + 0.5) / size[1]), channel, wrap);
}

/* Reads a 16-bit float that is not negative, infinite or a NaN. */
static double from_half(uint32_t bits) {
	int exponent = (int)(bits >> 10 & 31);
	return ldexp((bits & 1023) + (exponent ? 1024 : 0), (exponent ? exponent : 1) - 25);
}

static void check_texture(GLenum format, int channels) {
	struct texels source = random_texels();
	GLuint from = pool_texture(&pool, format, WIDTH, HEIGHT, GL_REPEAT);
	upload_texture(from, format, source);
	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		const int *size = sizes[i];
		GLuint to = pool_texture(&pool, format, size[0], size[1], GL_REPEAT);
		transfer_texture(gpu, (struct transfer_picture){to, size[0], size[1]}, format, from);
		struct texels result = download_texture(to, size[0], size[1]);
		for (int at = 0; at < channels * size[0] * size[1]; at++) {
			/* A GPU's filter may round its weights to 8 bits. */
			assert_near(result.at[at / channels][at % channels],
				stretched(source, size, at / channels, at % channels, true), i == 0 ? 1e-9 : 0.01);
		}
	}
}

TEST(a_texture_is_copied_exactly_or_stretched) {
	check_texture(GL_RGBA16F, 4);
	if (gpu->caps.narrow_images) {
		check_texture(GL_R16F, 1);
	}
}

/* Resamples `words` to one of the sizes, and returns the result. */
static const void *transfer_words(const uint32_t *words, const int size[2], enum pixel_word word) {
	size_t bytes = sizeof(uint32_t) * size[0] * size[1];
	GLuint from = pool_buffer(&pool, sizeof(uint32_t[WIDTH * HEIGHT]));
	GLuint to = pool_buffer(&pool, bytes);
	upload(from, words, sizeof(uint32_t[WIDTH * HEIGHT]));
	transfer_pixels(gpu, (struct transfer_picture){to, size[0], size[1]},
		(struct transfer_picture){from, WIDTH, HEIGHT}, word);
	return download(to, bytes);
}

TEST(a_buffer_of_floats_is_copied_exactly_or_stretched) {
	struct texels source = random_texels();
	uint32_t words[WIDTH * HEIGHT];
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		memcpy(&words[i], source.at[i], sizeof(float));
	}
	assert_memory_equal(transfer_words(words, sizes[0], PIXEL_FLOAT), words, sizeof(words));
	for (size_t i = 1; i < COUNT_OF(sizes); i++) {
		const float *result = transfer_words(words, sizes[i], PIXEL_FLOAT);
		for (int at = 0; at < sizes[i][0] * sizes[i][1]; at++) {
			assert_near(result[at], stretched(source, sizes[i], at, 0, false), 1e-5);
		}
	}
}

TEST(a_buffer_of_paired_halves_is_copied_exactly_or_stretched) {
	struct texels source = blank_texels(WIDTH, HEIGHT);
	uint32_t words[WIDTH * HEIGHT];
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		/* Each half is between 1/8 and 2. */
		words[i] = 0x30003000 | ((uint32_t)random_bits(3, i) & 0x0fff0fff);
		source.at[i][0] = (float)from_half(words[i] & 0xffff);
		source.at[i][1] = (float)from_half(words[i] >> 16);
	}
	assert_memory_equal(transfer_words(words, sizes[0], PIXEL_TWO_HALVES), words, sizeof(words));
	for (size_t i = 1; i < COUNT_OF(sizes); i++) {
		const uint32_t *result = transfer_words(words, sizes[i], PIXEL_TWO_HALVES);
		for (int at = 0; at < sizes[i][0] * sizes[i][1]; at++) {
			assert_near(
				from_half(result[at] & 0xffff), stretched(source, sizes[i], at, 0, false), 1e-3);
			assert_near(
				from_half(result[at] >> 16), stretched(source, sizes[i], at, 1, false), 1e-3);
		}
	}
}

TEST(a_volume_is_copied_exactly) {
	enum {
		DEPTH = 3,
		ROWS = HEIGHT / DEPTH
	};
	struct texels source = random_texels();
	GLuint to = pool_volume(&pool, GL_RGBA16F, WIDTH, ROWS, DEPTH);
	GLuint from = pool_volume(&pool, GL_RGBA16F, WIDTH, ROWS, DEPTH);
	glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, WIDTH, ROWS, DEPTH, GL_RGBA, GL_FLOAT, source.at);
	transfer_volume(gpu, to, from, WIDTH, ROWS, DEPTH);

	size_t bytes = sizeof(float[WIDTH * HEIGHT][4]);
	GLuint buffer = pool_buffer(&pool, bytes);
	bind_volume(0, to);
	bind_storage(0, buffer);
	compute_pixels(probe("copy_volume.comp", NULL, NULL), WIDTH, HEIGHT);
	assert_memory_equal(download(buffer, bytes), source.at, bytes);
}

TEST(a_range_is_copied_and_its_neighbours_are_left_alone) {
	static const uint32_t words[8] = {1, 2, 3, 4, 5, 6, 7, 8};
	static const uint32_t expected[8] = {1, 0, 0, 0, 3, 4, 5, 0};
	GLuint from = pool_buffer(&pool, sizeof(words));
	GLuint to = pool_zeros(&pool, sizeof(words));
	upload(from, words, sizeof(words));
	transfer_buffer(to, from, sizeof(uint32_t));
	transfer_range(to, sizeof(uint32_t[4]), from, sizeof(uint32_t[2]), sizeof(uint32_t[3]));
	assert_memory_equal(download(to, sizeof(words)), expected, sizeof(words));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		GPU_TEST(a_texture_is_copied_exactly_or_stretched),
		GPU_TEST(a_buffer_of_floats_is_copied_exactly_or_stretched),
		GPU_TEST(a_buffer_of_paired_halves_is_copied_exactly_or_stretched),
		GPU_TEST(a_volume_is_copied_exactly),
		GPU_TEST(a_range_is_copied_and_its_neighbours_are_left_alone),
	};
	return RUN_GPU_TESTS(tests);
}
