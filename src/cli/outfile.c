#define LOG_MODULE "file"
#include "cli/outfile.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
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

bool path_has_extension(const char *path, const char *extension) {
	const char *dot = strrchr(path, '.');
	return dot && strcasecmp(dot, extension) == 0;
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

static mode_t mode_of_new_file(void) {
	mode_t mask = umask(0);
	umask(mask);
	return DEFFILEMODE & ~mask;
}

/* Leaves errno set after false. */
static bool write_beside(
	const char *path, mode_t mode, bool (*fill)(FILE *file, const void *data), const void *data) {
	const char *slash = strrchr(path, '/');
	char draft[PATH_MAX];
	snprintf(draft, sizeof(draft), "%.*s.throng-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path);
	int fd = mkostemp(draft, O_CLOEXEC);
	if (fd < 0) {
		return false;
	}
	/* A memory stick may have no modes. */
	fchmod(fd, mode);
	FILE *file = fdopen(fd, "wb");
	bool written =
		file && fill(file, data) && fflush(file) == 0 && fsync(fd) == 0 && rename(draft, path) == 0;
	int error = errno;
	if (file) {
		fclose(file);
	} else {
		close(fd);
	}
	if (!written) {
		unlink(draft);
	}
	errno = error;
	return written;
}

bool outfile_replace(
	const char *path, bool (*fill)(FILE *file, const void *data), const void *data) {
	struct stat status;
	bool exists = !is_stdout(path) && stat(path, &status) == 0;
	if (is_stdout(path) || (exists && !S_ISREG(status.st_mode))) {
		FILE *file = outfile_open(path);
		return file && outfile_close(file, path, fill(file, data));
	}
	/* Signals wait, so that none leaves the draft behind. */
	sigset_t all, before;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	/* A link stays, and what it points to is replaced. */
	char target[PATH_MAX];
	bool written = exists ? access(path, W_OK) == 0 && realpath(path, target) &&
			write_beside(target, status.st_mode & ACCESSPERMS, fill, data)
						  : write_beside(path, mode_of_new_file(), fill, data);
	if (!written) {
		log_failure(path);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	return written;
}
