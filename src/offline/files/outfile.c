#define LOG_MODULE "file"
#include "offline/files/outfile.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"

#define LINKS_MAX 40 /* as in Linux */

static bool is_stdout(const char *path) {
	return strcmp(path, "-") == 0;
}

bool path_has_extension(const char *path, const char *extension) {
	const char *dot = strrchr(path, '.');
	return dot && strcasecmp(dot, extension) == 0;
}

bool path_is_stream(const char *path) {
	struct stat status;
	return is_stdout(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool join(char path[PATH_MAX], const char *folder, const char *name) {
	if (snprintf(path, PATH_MAX, "%s/%s", strcmp(folder, "/") ? folder : "", name) >= PATH_MAX) {
		errno = ENAMETOOLONG;
		return false;
	}
	return true;
}

/* Links are followed by hand, because realpath fails on a file that does not exist yet. */
bool path_destination(const char *path, char destination[PATH_MAX]) {
	char named[PATH_MAX], folder[PATH_MAX], link[PATH_MAX];
	if (!join(named, path[0] == '/' ? "" : ".", path)) {
		return false;
	}
	for (int i = 0; i < LINKS_MAX; i++) {
		char *slash = strrchr(named, '/');
		*slash = '\0';
		if (!realpath(named[0] ? named : "/", folder) || !join(destination, folder, slash + 1)) {
			return false;
		}
		ssize_t length = readlink(destination, link, sizeof(link) - 1);
		if (length < 0) {
			return errno == EINVAL || errno == ENOENT;
		}
		link[length] = '\0';
		if (!join(named, link[0] == '/' ? "" : folder, link)) {
			return false;
		}
	}
	errno = ELOOP;
	return false;
}

void outfile_log_failure(const char *path) {
	if (is_stdout(path)) {
		log_errno("cannot write to standard output");
	} else {
		log_errno("cannot write \"%s\"", path);
	}
}

static FILE *open_temp_file(struct outfile *outfile) {
	const char *destination = outfile->destination;
	if (!path_destination(outfile->path, outfile->destination) ||
		(access(destination, W_OK) != 0 && errno != ENOENT)) {
		outfile_log_failure(outfile->path);
		return NULL;
	}
	char folder[PATH_MAX];
	snprintf(folder, sizeof(folder), "%.*s", (int)(strrchr(destination, '/') + 1 - destination),
		destination);
	FILE *stream = temp_dir_create(&outfile->temp_dir, folder)
		? temp_dir_open_file(&outfile->temp_dir, 0, destination)
		: NULL;
	if (!stream) {
		log_errno("cannot write \"%s\" in the folder \"%s\"", outfile->path, folder);
	}
	return stream;
}

bool outfile_open(struct outfile *outfile, const char *path) {
	*outfile = (struct outfile){.path = path};
	if (!path_is_stream(path)) {
		outfile->stream = open_temp_file(outfile);
		return outfile->stream != NULL;
	}
	outfile->stream = is_stdout(path) ? stdout : fopen(path, "wbe");
	if (!outfile->stream) {
		outfile_log_failure(path);
	}
	return outfile->stream != NULL;
}

bool outfile_probe(const char *path) {
	if (!path_is_stream(path)) {
		struct outfile outfile;
		bool opened = outfile_open(&outfile, path);
		outfile_finish(&outfile, false);
		return opened;
	}
	/* A stream is not opened to test it, because the reader of a named pipe would see it close. */
	struct stat status;
	if (is_stdout(path)) {
		return true;
	}
	if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
		errno = EISDIR;
	} else if (access(path, W_OK) == 0) {
		return true;
	}
	outfile_log_failure(path);
	return false;
}

bool outfile_close_stream(FILE *stream, const char *path) {
	/* EINVAL is the answer of a pipe or a device, which has nothing to sync. */
	bool written = !ferror(stream) && fflush(stream) == 0 &&
		(stream == stdout || fsync(fileno(stream)) == 0 || errno == EINVAL);
	int error = errno;
	if (stream != stdout && fclose(stream) != 0 && written) {
		written = false;
		error = errno;
	}
	if (!written) {
		errno = error;
		outfile_log_failure(path);
	}
	return written;
}

bool outfile_close(struct outfile *outfile) {
	FILE *stream = outfile->stream;
	outfile->stream = NULL;
	return outfile_close_stream(stream, outfile->path);
}

bool outfile_finish(struct outfile *outfile, bool keep) {
	if (outfile->stream && outfile->stream != stdout) {
		fclose(outfile->stream);
	}
	if (keep && outfile->destination[0] &&
		!temp_dir_move_file(&outfile->temp_dir, 0, outfile->destination)) {
		outfile_log_failure(outfile->path);
		keep = false;
	}
	temp_dir_destroy(&outfile->temp_dir);
	*outfile = (struct outfile){0};
	return keep;
}

bool outfile_save_png(const char *path, const struct frame *frame) {
	struct outfile outfile;
	bool written = outfile_open(&outfile, path);
	if (written) {
		bool encoded = encode_png(outfile.stream, frame, false);
		written = outfile_close(&outfile) && encoded;
	}
	return outfile_finish(&outfile, written);
}
