/*
 * Opens a sound file with libsndfile. A recorder writes a WAV's length when it stops, so after a
 * crash or a flat battery the header states too little, or nothing. Such a file is read to its end.
 */
#pragma once

#include <sndfile.h>
#include <stdbool.h>
#include <sys/types.h>

/* It must not be moved while it is open. */
struct wav {
	SNDFILE *file;
	SF_INFO info;
	int fd;
	off_t size;
	off_t length_at; /* where an unfinished header states the length of the samples */
};

/* Takes over `fd`. After false, sf_strerror(NULL) says why. Call wav_close either way. */
bool wav_open(struct wav *wav, int fd);
void wav_close(struct wav *wav);
