#include "offline/wav.h"

#include <ctype.h>
#include <endian.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RIFF_HEADER_SIZE 12
#define CHUNKS_MAX 256 /* before the samples */

struct chunk {
	char name[4];
	uint32_t length;
};

static bool read_chunk(const struct wav *wav, off_t at, struct chunk *chunk) {
	if (pread(wav->fd, chunk, sizeof(*chunk), at) != (ssize_t)sizeof(*chunk)) {
		return false;
	}
	chunk->length = le32toh(chunk->length);
	return true;
}

static off_t end_of(const struct chunk *chunk, off_t at) {
	return at + (off_t)sizeof(*chunk) + chunk->length;
}

/* Whether a chunk starts here, or one of the tags that music players append to any file. */
static bool starts_metadata(const struct wav *wav, off_t at) {
	struct chunk chunk;
	if (!read_chunk(wav, at, &chunk)) {
		return true;
	}
	for (size_t i = 0; i < sizeof(chunk.name); i++) {
		if (!isprint((unsigned char)chunk.name[i])) {
			return memcmp(chunk.name, "ID3", 3) == 0 || memcmp(chunk.name, "TAG", 3) == 0;
		}
	}
	return end_of(&chunk, at) <= wav->size || memcmp(chunk.name, "TAG", 3) == 0 ||
		memcmp(chunk.name, "APET", 4) == 0;
}

/* Returns the offset of the data chunk's length field if that length is too short, and else 0. */
static off_t find_unfinished_length(const struct wav *wav) {
	struct chunk riff, chunk;
	if (!read_chunk(wav, 0, &riff) || memcmp(riff.name, "RIFF", 4) != 0) {
		return 0;
	}
	off_t at = RIFF_HEADER_SIZE;
	for (int i = 0; i < CHUNKS_MAX && read_chunk(wav, at, &chunk); i++) {
		off_t next = end_of(&chunk, at) + chunk.length % 2;
		if (memcmp(chunk.name, "data", 4) == 0) {
			bool claims_to_be_last = chunk.length == 0 || end_of(&riff, 0) <= next;
			return claims_to_be_last && !starts_metadata(wav, next) ? at + 4 : 0;
		}
		at = next;
	}
	return 0;
}

static sf_count_t get_size(void *data) {
	return ((const struct wav *)data)->size;
}

static sf_count_t seek(sf_count_t offset, int whence, void *data) {
	return lseek(((const struct wav *)data)->fd, offset, whence);
}

static sf_count_t tell(void *data) {
	return seek(0, SEEK_CUR, data);
}

/*
 * Reads the file with its length field set to the maximum, which libsndfile cuts to the file's
 * size.
 */
static sf_count_t read_with_max_length(void *bytes, sf_count_t count, void *data) {
	const struct wav *wav = data;
	off_t from = tell(data);
	ssize_t got = read(wav->fd, bytes, (size_t)count);
	for (off_t at = wav->length_at; at < wav->length_at + (off_t)sizeof(uint32_t); at++) {
		if (at >= from && at < from + got) {
			((uint8_t *)bytes)[at - from] = UINT8_MAX;
		}
	}
	return got < 0 ? 0 : got;
}

bool wav_open(struct wav *wav, int fd) {
	static SF_VIRTUAL_IO patched_io = {
		.get_filelen = get_size, .seek = seek, .read = read_with_max_length, .tell = tell};
	struct stat status = {0};
	fstat(fd, &status);
	*wav = (struct wav){.fd = fd, .size = status.st_size};
	wav->length_at = find_unfinished_length(wav);
	/* libsndfile gets a descriptor of its own, which it closes. */
	wav->file = wav->length_at ? sf_open_virtual(&patched_io, SFM_READ, &wav->info, wav)
							   : sf_open_fd(dup(fd), SFM_READ, &wav->info, SF_TRUE);
	return wav->file != NULL;
}

void wav_close(struct wav *wav) {
	if (wav->file) {
		sf_close(wav->file);
	}
	close(wav->fd);
}
