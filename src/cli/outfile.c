#define LOG_MODULE "render"
#include "cli/outfile.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"

static bool is_stdout(const char *path) {
	return strcmp(path, "-") == 0;
}

static void log_failure(const char *path) {
	if (is_stdout(path)) {
		log_errno("cannot write to standard output");
	} else {
		log_errno("cannot write \"%s\"", path);
	}
}

bool outfile_probe(const char *path) {
	if (is_stdout(path)) {
		return true;
	}
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd >= 0) {
		close(fd);
		unlink(path);
		return true;
	}
	/* Opening what is there would be noticed by the reader of a named pipe. */
	struct stat status;
	if (errno == EEXIST && stat(path, &status) == 0) {
		if (S_ISDIR(status.st_mode)) {
			errno = EISDIR;
		} else if (access(path, W_OK) == 0) {
			return true;
		}
	}
	log_failure(path);
	return false;
}

FILE *outfile_open(const char *path) {
	FILE *file = is_stdout(path) ? stdout : fopen(path, "wbe");
	if (!file) {
		log_failure(path);
	}
	return file;
}

bool outfile_close(FILE *file, const char *path, bool complete) {
	bool written = !ferror(file) && fflush(file) == 0;
	int error = errno;
	if (file != stdout && fclose(file) != 0 && written) {
		written = false;
		error = errno;
	}
	if (!written) {
		errno = error;
		log_failure(path);
	}
	struct stat status;
	if (!(written && complete) && !is_stdout(path) && lstat(path, &status) == 0 &&
		S_ISREG(status.st_mode)) {
		unlink(path);
	}
	return written && complete;
}
